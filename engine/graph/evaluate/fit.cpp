#include "graph/evaluate/fit.h"

#include <algorithm>

#include <fmt/core.h>

#include "graph/codes.h"

namespace weft {
namespace {

const std::string& source_name(const Input& input, const Graph& graph) {
    const auto* texture = std::get_if<Id<Texture>>(&input.from);
    return texture ? graph.textures[*texture].name : graph.attachments[std::get<Id<Attachment>>(input.from)].name;
}

/// Returns nothing for a texture that has yet to be given.
std::optional<ImageShape> shape_of(const Input& input, const Structure& structure) {
    const auto* texture = std::get_if<Id<Texture>>(&input.from);
    if (input.layer) return ImageShape::flat;
    if (!texture) {
        const Attachment& attachment = structure.graph->attachments[std::get<Id<Attachment>>(input.from)];
        return attachment.broken ? std::nullopt : std::optional(attachment.shape());
    }
    if (structure.textures[*texture].present) return structure.textures[*texture].layout.shape;
    return structure.graph->textures[*texture].cube ? std::optional(ImageShape::cube) : std::nullopt;
}

/// Returns nothing for a texture that has yet to be given, or an attachment that had an error.
std::optional<ImageLayout> layout_of(const Input& input, const Structure& structure) {
    if (const auto* texture = std::get_if<Id<Texture>>(&input.from))
        return structure.textures[*texture].present ? std::optional(structure.textures[*texture].layout) : std::nullopt;
    const Id<Attachment> id = std::get<Id<Attachment>>(input.from);
    return structure.graph->attachments[id].broken ? std::nullopt : std::optional(structure.attachments[id].layout);
}

ImageShape shape_of(SamplerKind kind) {
    switch (kind) {
        case SamplerKind::array: return ImageShape::array;
        case SamplerKind::cube: return ImageShape::cube;
        case SamplerKind::cube_array: return ImageShape::cube_array;
        case SamplerKind::texture_3d: return ImageShape::volume;
        default: return ImageShape::flat;
    }
}

struct ShapeWords {
    std::string_view noun, remedy;
};

ShapeWords words_for(ImageShape shape) {
    switch (shape) {
        case ImageShape::flat: return {"a 2D image", "an image or an attachment"};
        case ImageShape::cube:
            return {"a cube map", R"(a texture with "faces", or a texture or attachment with "cube": true)"};
        case ImageShape::array:
            return {"an array of layers", R"(an attachment with "layers", or a texture whose "file" is a list)"};
        case ImageShape::cube_array:
            return {"an array of cube maps", R"(an attachment with "cube": true and "layers")"};
        case ImageShape::volume: break;
    }
    return {"a look-up table or volume",
            R"(an attachment whose "size" has three values, or a texture from a .cube file)"};
}

std::string declared_as(const ShaderVariable& variable, std::string_view type) {
    return fmt::format("'{}' is declared as {} at {}", variable.name, type, describe(variable.at));
}

/// The checker has seen to attachments, and to textures that have files of their own.
void require_depth(const Sampler& sampler, const Entry<Input>& entry, const Structure& structure,
                   Diagnostics& diagnostics) {
    const auto* id = std::get_if<Id<Texture>>(&entry.value.from);
    if (!id || structure.graph->textures[*id].has_own_image()) return;
    if (!structure.textures[*id].present || is_depth(structure.textures[*id].layout.format)) return;
    diagnostics.report(code::texture_shape, entry.at,
                       fmt::format("{}, but '{}' is given no depth", declared_as(sampler, sampler.type_name),
                                   structure.graph->textures[*id].name),
                       "have a use give it an attachment with a depth format");
}

/// Returns false, after reporting it, if a sampler or image takes floats and is given integers, or the like.
bool require_scalar(const ShaderVariable& variable, std::string_view type, ScalarType scalar, const Entry<Input>& entry,
                    const Structure& structure, Diagnostics& diagnostics) {
    const auto layout = layout_of(entry.value, structure);
    if (!layout || scalar_of(layout->format) == scalar) return true;
    const ScalarType given = scalar_of(layout->format);
    diagnostics.report(code::texture_shape, entry.at,
                       fmt::format("{}, but '{}' is {}, which holds {}", declared_as(variable, type),
                                   source_name(entry.value, *structure.graph), info(layout->format).name,
                                   given == ScalarType::float32 ? "floats"
                                   : given == ScalarType::int32 ? "signed integers"
                                                                : "unsigned integers"),
                       fmt::format(R"(declare it as {}{}, or change the "format")", prefix_of(given),
                                   type.substr(prefix_of(scalar).size())));
    return false;
}

void require_samples(const Sampler& sampler, const Entry<Input>& entry, const Structure& structure,
                     Diagnostics& diagnostics) {
    const auto* id = std::get_if<Id<Attachment>>(&entry.value.from);
    if (id && (structure.graph->attachments[*id].samples > 1 || structure.graph->attachments[*id].broken)) return;
    diagnostics.report(code::texture_shape, entry.at,
                       fmt::format("{}, but '{}' is not a multisampled attachment",
                                   declared_as(sampler, sampler.type_name), source_name(entry.value, *structure.graph)),
                       R"(read an attachment with "samples" above 1, or declare it as a sampler2D)");
}

void require_fitting_sampler(const Sampler& sampler, const Entry<Input>& entry, const Structure& structure,
                             Diagnostics& diagnostics) {
    if (sampler.shadow) require_depth(sampler, entry, structure, diagnostics);
    if (sampler.kind == SamplerKind::multisampled) require_samples(sampler, entry, structure, diagnostics);
    if (shape_of(entry.value, structure) != shape_read_by(sampler) &&
        !require_shape(entry, shape_read_by(sampler), declared_as(sampler, sampler.type_name), structure, diagnostics))
        return;
    if (!sampler.shadow) require_scalar(sampler, sampler.type_name, sampler.scalar, entry, structure, diagnostics);
}

/// It is not known while a texture that would count towards it has yet to be given.
bool knows_base_format(const Structure& structure) {
    const Graph& graph = *structure.graph;
    return graph.format || std::ranges::all_of(graph.textures.ids(), [&](Id<Texture> id) {
               return structure.textures[id].present || graph.textures[id].optional;
           });
}

void require_fitting_image(const ImageUniform& image, const Entry<Input>& entry, const Structure& structure,
                           Diagnostics& diagnostics) {
    if (image.kind == SamplerKind::unsupported || image.kind == SamplerKind::multisampled) return;
    if (!require_shape(entry, shape_of(image.kind), declared_as(image, image.type_name), structure, diagnostics,
                       "image"))
        return;
    if (!require_scalar(image, image.type_name, image.scalar, entry, structure, diagnostics)) return;
    const std::string& name = source_name(entry.value, *structure.graph);
    if (const auto* attachment = std::get_if<Id<Attachment>>(&entry.value.from)) {
        const Attachment& declared = structure.graph->attachments[*attachment];
        if (declared.broken || (!declared.format && !knows_base_format(structure))) return;
        require_format(image, entry, name, structure.image(base_level(*attachment)).layout.format, diagnostics);
    } else if (const TextureContents& texture = structure.textures[std::get<Id<Texture>>(entry.value.from)];
               texture.present && !image.writes) {
        require_format(image, entry, name, texture.layout.format, diagnostics);
    }
}

}  // namespace

bool require_shape(const Entry<Input>& input, ImageShape shape, std::string_view need, const Structure& structure,
                   Diagnostics& diagnostics, std::string_view noun) {
    const ImageShape given = shape_of(input.value, structure).value_or(shape);
    if (given == shape) return true;

    const auto* texture = std::get_if<Id<Texture>>(&input.value.from);
    if (const Entry<Input>* outer = texture ? structure.textures[*texture].given_by : nullptr) {
        diagnostics.report(code::texture_shape, outer->at,
                           fmt::format("the used graph reads '{}' as {}, but is given {}", outer->name,
                                       words_for(shape).noun, words_for(given).noun),
                           fmt::format("give it {}", words_for(shape).remedy));
        return false;
    }
    diagnostics.report(
        code::texture_shape, input.at,
        fmt::format("{}, but '{}' is {}", need, source_name(input.value, *structure.graph), words_for(given).noun),
        fmt::format("{}, or {} {}{}",
                    shape == ImageShape::flat ? R"(choose one of its images with "layer")"
                                              : fmt::format("give it {}", words_for(shape).remedy),
                    noun == "image" ? "use an" : "read this with a", noun,
                    sampler_type(given).substr(std::string_view("sampler").size())));
    return false;
}

void require_format(const ImageUniform& image, const Entry<Input>& entry, const std::string& name, Format format,
                    Diagnostics& diagnostics) {
    const FormatInfo& facts = info(format);
    const std::string_view qualifier = format == Format::r11g11b10f ? "r11f_g11f_b10f" : facts.name;
    if (facts.encoding == Encoding::srgb || facts.encoding == Encoding::depth) {
        diagnostics.report(code::image_format, entry.at,
                           fmt::format("'{}' is {}, which OpenGL cannot bind as an image", name, facts.name),
                           image.writes ? R"(write to an attachment of another "format", such as "rgba16f")"
                                        : R"(read it with a sampler2D, in "inputs")");
    } else if (!image.format.empty() && image.format != qualifier && image.scalar == scalar_of(format)) {
        diagnostics.report(
            code::image_format, entry.at,
            fmt::format("{}, but '{}' is {}", declared_as(image, image.format), name, facts.name),
            fmt::format(R"(write 'layout({})', or change the "format"; a writeonly image may also name none)",
                        qualifier));
    }
}

void require_fitting_inputs(const Pass& pass, const Program& program, const Structure& structure,
                            Diagnostics& diagnostics) {
    const std::vector<const Bindings*> bindings = all_bindings(*structure.graph, pass);
    for (const auto& shader : program) {
        for (const Sampler& sampler : shader->samplers) {
            if (!sampler.used || sampler.kind == SamplerKind::unsupported) continue;
            for (const Bindings* some : bindings) {
                const auto* entry = find_entry(some->inputs, sampler.name);
                if (entry) require_fitting_sampler(sampler, *entry, structure, diagnostics);
            }
        }
        for (const ImageUniform& image : shader->images) {
            const auto* entry = find_entry(pass.images, image.name);
            if (entry && image.used) require_fitting_image(image, *entry, structure, diagnostics);
        }
    }
}

void require_length(const StorageBlock& block, const Buffer& buffer, int count, const Location& at) {
    if (block.length.value_or(count) == count) return;
    throw Failure(code::block_layout, at,
                  fmt::format("the block '{}' at {} has a length of {}, but the count of '{}' is {}", block.name,
                              describe(block.at), block.length.value_or(count), buffer.name, count),
                  R"(end the block with an array of open length, as in 'uint bins[];', or change the "count")");
}

ImageShape shape_read_by(const Sampler& sampler) { return shape_of(sampler.kind); }

void require_alike_layers(const Structure& used, const Use::Output& output, const Structure& caller,
                          Diagnostics& diagnostics) {
    const ImageLayout& from = used.attachments[output.inner].layout;
    const ImageLayout& to = caller.attachments[output.outer.id].layout;
    const Attachment& outer = caller.graph->attachments[output.outer.id];
    const auto report = [&](const std::string& inside, const std::string& outside, const char* hint) {
        diagnostics.report(code::targets_differ, output.outer.at,
                           fmt::format("the used graph's '{}' is {}, but '{}' is {}",
                                       used.graph->attachments[output.inner].name, inside, outer.name, outside),
                           hint);
    };
    const auto describe_layers = [](const ImageLayout& layout) {
        return fmt::format("{} with {} layer{}", words_for(layout.shape).noun, layout.layers,
                           layout.layers == 1 ? "" : "s");
    };
    if (outer.broken) return;
    if (from.shape != to.shape || from.layers != to.layers) {
        report(describe_layers(from), describe_layers(to),
               R"(give both the same "layers" and "cube", or the same depth)");
    } else if (scalar_of(from.format) != scalar_of(to.format)) {
        report(std::string(info(from.format).name), std::string(info(to.format).name),
               R"(give both the same "format")");
    }
}

ScalarType scalar_of(Format format) {
    if (!is_integer(format)) return ScalarType::float32;
    return info(format).encoding == Encoding::signed_integer ? ScalarType::int32 : ScalarType::uint32;
}

std::string_view prefix_of(ScalarType scalar) {
    return scalar == ScalarType::int32 ? "i" : scalar == ScalarType::uint32 ? "u" : "";
}

}  // namespace weft
