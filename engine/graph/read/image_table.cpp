#include "graph/read/table.h"

namespace weft::form {
namespace {

constexpr std::string_view filter_description = "How it is sampled between texels. mipmap is trilinear.";
constexpr std::string_view wrap_description = "What is sampled past its edges.";

void parse_source(const Json& json, Input& input, Reading& reading) {
    const Graph& graph = reading.graph;
    const auto& name = std::get<std::string>(json.data);
    if (!input.at) input.at = reading.at(json);
    if (graph.textures.find(name)) {
        input.from = reading.find(graph.textures, "texture", name, input.at);
    } else if (graph.attachments.find(name)) {
        input.from = reading.find(graph.attachments, "attachment", name, input.at);
    } else {
        std::vector<std::string> known = graph.textures.names();
        for (const Attachment& attachment : graph.attachments) known.push_back(attachment.name);
        reading.fail_unknown("texture or attachment", name, reading.at(json), known);
    }
}

Form<Texture> optionality() {
    return either(via<Texture>(boolean(), [](bool given, Texture& texture, Reading&) { texture.optional = given; }),
                  via<Texture>(word_index({"warn"}),
                               [](int, Texture& texture, Reading&) { texture.optional = texture.expected = true; }));
}

}  // namespace

Form<Format> format() {
    std::vector<std::string> names;
    for (const FormatInfo& format : all_formats()) names.emplace_back(format.name);
    return word<Format>(names);
}

Form<Filter> filter() { return word<Filter>({"linear", "nearest", "mipmap"}); }

Form<Wrap> wrap() { return word<Wrap>({"clamp", "repeat", "mirror"}); }

Form<Texture> texture() {
    const auto set_file = [](std::filesystem::path&& file, Texture& texture, Reading&) {
        texture.file = std::move(file);
    };
    return either(
        via<Texture>(path(), set_file),
        record<Texture>(
            "texture",
            {
                key("file", &Texture::file, path(), "Its image, unless --input or a use gives another."),
                key("srgb", &Texture::srgb, boolean(), "Decode it from sRGB to linear light when it is sampled."),
                key("filter", &Texture::filter, filter(), filter_description),
                key("wrap", &Texture::wrap, wrap(), wrap_description),
                key("flip", &Texture::flip, boolean(), "Load its image upside down."),
                key("optional", optionality(),
                    "With no image given, it is transparent black. With \"warn\", that gives a warning."),
            }));
}

Form<Attachment> attachment() {
    return record<Attachment>(
        "attachment",
        {
            key("format", &Attachment::format, format(), "How it is stored. By default, the base format."),
            key("scale", &Attachment::scale, value({1, 2}),
                "Its size as a fraction of the base size: one value, or two."),
            key("size", &Attachment::size, value({2}), "Its width and height in pixels."),
            key("levels", &Attachment::levels, value(),
                "How many images it has, each half the size of the one before."),
            key("clear", &Attachment::clear, value({1, 2, 3, 4}),
                "The colour or depth that it holds when a frame starts."),
            key("persistent", &Attachment::persistent, boolean(), "Keep its contents from one frame to the next."),
            key("samples", &Attachment::samples, integer(1, 64), "Samples a pixel. Reads see the resolved image."),
            key("filter", &Attachment::filter, filter(), filter_description),
            key("wrap", &Attachment::wrap, wrap(), wrap_description),
        });
}

Form<Input> input() {
    const Form<Input> source{text().schema, parse_source};
    const Form<Input> written = either(
        source,
        record<Input>("input", {
                                   key("from", source, "The texture or attachment to read.").required(),
                                   key("filter", &Input::filter, filter(), filter_description),
                                   key("wrap", &Input::wrap, wrap(), wrap_description),
                                   key("level", &Input::level, value(), "Which of an attachment's levels to read."),
                                   key("previous", &Input::previous, boolean(), "Read what the previous frame left."),
                                   key("compare", &Input::compare, compare(), "The depth test of a sampler2DShadow."),
                               }));
    return via<Input>(written, [](Input&& input, Input& result, Reading& reading) {
        if (input.broken) throw AlreadyReported{};  // It may name nothing.
        if (const auto* attachment = std::get_if<Id<Attachment>>(&input.from); attachment && input.previous) {
            reading.graph.attachments[*attachment].read_from_previous = true;
        }
        result = std::move(input);
    });
}

}  // namespace weft::form
