#include "runtime/loaded_graph.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/limits.h"
#include "base/spelling.h"
#include "graph/params.h"
#include "runtime/codes.h"
#include "runtime/preset.h"

namespace weft {
namespace {

template <class T>
Id<T> find_setting(const Declarations<T>& declarations, std::string_view kind, std::string_view name) {
    if (const auto id = declarations.find(name)) return *id;
    throw Failure(code::bad_setting, {}, fmt::format("the graph has no {} named '{}'", kind, name),
                  declarations.empty() ? "it declares none" : suggestion(name, declarations.names()));
}

[[noreturn]] void refuse_value(const Param& param, std::string_view why) {
    throw Failure(code::bad_setting, {}, fmt::format("cannot set '{}': {}", param.name, why),
                  "it takes " + describe_values(param));
}

std::optional<RootTexture> root_texture(const TextureContents& contents) {
    return contents.present ? std::optional(RootTexture{contents, {contents.image}}) : std::nullopt;
}

void apply_param(LoadedGraph& loaded, const Settings::Param& setting) {
    const Id<Param> id = loaded.find_param(setting.name);
    const Param& param = loaded.graph->params[id];
    const auto value = parse_param(param, setting.value);
    if (!value) refuse_value(param, fmt::format("'{}' is not a value of its type", setting.value));
    loaded.set_param(id, *value);
}

}  // namespace

LoadedGraph LoadedGraph::bind(std::shared_ptr<const Graph> graph, const Settings& settings, Resources& resources,
                              Diagnostics& diagnostics) {
    LoadedGraph loaded{std::move(graph)};
    const Graph& root = *loaded.graph;
    for (const Param& param : root.params) loaded.params.add(param.default_value);
    loaded.live_params = IdVector<bool, Param>(root.params.size());
    loaded.poses = IdVector<std::optional<CameraPose>, Camera>(root.cameras.size());

    const auto attempt = [&](const auto& apply) {
        try {
            apply();
        } catch (const Failure& failure) {
            // A setting may be right for what a broken graph meant to declare.
            if (!root.broken) diagnostics.add(failure.diagnostic());
        }
    };
    if (!settings.preset.empty() && !root.broken) {
        if (const auto file = resources.text(settings.preset, {}, diagnostics))
            loaded.params = read_preset(file, root, diagnostics);
    }
    for (const Settings::Param& setting : settings.params) attempt([&] { apply_param(loaded, setting); });
    attempt([&] { loaded.result = find_setting(root.attachments, "attachment", settings.attachment); });
    IdVector<const Settings::Input*, Texture> given(root.textures.size());
    for (const Settings::Input& input : settings.inputs)
        attempt([&] { given[loaded.find_texture(input.name)] = &input; });

    for (const Id<Texture> id : root.textures.ids()) {
        const Texture& texture = root.textures[id];
        std::optional<RootTexture> contents;
        if (given[id]) {
            contents = load_texture(texture, given[id]->source, {}, resources, diagnostics);
            if (contents && given[id]->streams) contents->pace = Pace::every_frame;

        } else {
            contents = root_texture(load_contents(texture, resources, diagnostics));
        }
        loaded.textures.add(contents.value_or(RootTexture{}));
    }
    return loaded;
}

Id<Param> LoadedGraph::find_param(std::string_view name) const { return find_setting(graph->params, "param", name); }

Id<Camera> LoadedGraph::find_camera(std::string_view name) const {
    return find_setting(graph->cameras, "camera", name);
}

Id<Texture> LoadedGraph::find_texture(std::string_view name) const {
    if (!name.empty()) return find_setting(graph->textures, "texture", name);
    if (graph->textures.empty())
        throw Failure(code::bad_setting, {}, "an input is given, but the graph has no textures");
    return {0};
}

void LoadedGraph::set_param(Id<Param> id, const ParamValue& value) {
    if (const auto problem = objection(graph->params[id], value)) refuse_value(graph->params[id], *problem);
    params[id] = value;
}

void LoadedGraph::set_elements(std::string_view buffer_name, std::string_view attribute_name,
                               std::span<const float> components) {
    const Buffer& buffer = graph->buffers[find_setting(graph->buffers, "buffer", buffer_name)];
    const BufferAttribute& attribute = buffer.attributes[find_setting(buffer.attributes, "attribute", attribute_name)];
    const std::size_t size = component_count(attribute.type);
    if (components.size() % size != 0) {
        throw Failure(
            code::bad_setting, {},
            fmt::format("an element of '{}' is {} numbers, but {} are given", attribute.name, size, components.size()));
    }
    const std::size_t instances = components.size() / size * attribute.divisor;
    if (instances > limits::instances) {
        throw Failure(code::limit, {},
                      fmt::format("{} instances are past the limit of {}", instances, limits::instances));
    }
    const std::size_t index = std::ranges::find(hosted, &attribute, &HostElements::attribute) - hosted.begin();
    if (index == hosted.size()) {
        hosted.push_back({&buffer, &attribute, std::make_shared<std::vector<float>>()});
        hosted_states.emplace_back();
    }
    hosted[index].components->assign(components.begin(), components.end());
    hosted_states[index] = {static_cast<double>(instances), hosted_states[index].revision + 1};
}

bool LoadedGraph::is_linear() const {
    const auto is_linear_image = [](const RootTexture& texture) {
        return texture.pixels.image && texture.pixels.image->linear;
    };
    return graph->linear.value_or(std::ranges::any_of(graph->textures, &Texture::srgb) ||
                                  std::ranges::any_of(textures, is_linear_image));
}

FrameInputs LoadedGraph::inputs_at(const Frame& frame) const {
    return {frame, {params.begin(), params.end()}, {poses.begin(), poses.end()}, hosted_states};
}

std::optional<RootTexture> load_texture(const Texture& texture, const TextureSource& source, const Location& named_at,
                                        Resources& resources, Diagnostics& diagnostics) {
    if (texture.cube && std::holds_alternative<HostTexture>(source)) {
        throw Failure(code::bad_setting, {},
                      fmt::format("'{}' is a cube map, which a host's texture cannot replace", texture.name),
                      "give it a panorama as a file or an Image");
    }
    // Its size and format are learnt when there is a context to ask.
    if (const auto* host = std::get_if<HostTexture>(&source)) return {{{}, {nullptr, host->name}, Pace::every_frame}};
    if (const auto* file = std::get_if<std::filesystem::path>(&source)) {
        return root_texture(load_contents(texture, *file, named_at, resources, diagnostics));
    }
    const auto& image = std::get<std::shared_ptr<const Image>>(source);
    if (image) require_valid_size(image->size);
    if (!image || image->pixels.size() != image->row_bytes() * image->size.height) {
        throw Failure(code::bad_setting, {},
                      fmt::format("the image for '{}' does not have the pixels of its size", texture.name));
    }
    return root_texture(contents_from(texture, image));
}

void require_valid_size(Extent size) {
    if (std::min(size.width, size.height) < 1) {
        throw Failure(code::bad_setting, {}, fmt::format("a size of {}x{} has no pixels", size.width, size.height));
    }
    if (std::max(size.width, size.height) > limits::side) {
        throw Failure(code::limit, {},
                      fmt::format("a size of {}x{} is past the limit of {} pixels a side", size.width, size.height,
                                  limits::side));
    }
}

}  // namespace weft
