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
    if (!texture) return ImageShape::flat;
    if (structure.textures[*texture].present) return structure.textures[*texture].layout.shape;
    return structure.graph->textures[*texture].cube ? std::optional(ImageShape::cube) : std::nullopt;
}

struct ShapeWords {
    std::string_view noun, remedy;
};

ShapeWords words_for(ImageShape shape) {
    switch (shape) {
        case ImageShape::flat: return {"a 2D image", "an image or an attachment"};
        case ImageShape::cube: return {"a cube map", R"(a texture with "faces" or "cube": true)"};
        case ImageShape::volume: break;
    }
    return {"a look-up table", "a texture from a .cube file"};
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

/// It is not known while a texture that would count towards it has yet to be given.
bool knows_base_format(const Structure& structure) {
    const Graph& graph = *structure.graph;
    return graph.format || std::ranges::all_of(graph.textures.ids(), [&](Id<Texture> id) {
               return structure.textures[id].present || graph.textures[id].optional;
           });
}

void require_fitting_image(const ImageUniform& image, const Entry<Input>& entry, const Structure& structure,
                           Diagnostics& diagnostics) {
    if (!require_shape(entry, ImageShape::flat, declared_as(image, image.type_name), structure, diagnostics)) return;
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
                   Diagnostics& diagnostics) {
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
        fmt::format("give it {}, or read this with a {}", words_for(shape).remedy, sampler_type(given)));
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
    } else if (!image.format.empty() && image.format != qualifier && image.type_name == "image2D") {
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
                if (entry && sampler.kind == SamplerKind::shadow_2d)
                    require_depth(sampler, *entry, structure, diagnostics);
                if (!entry || shape_of(entry->value, structure) == shape_read_by(sampler)) continue;
                require_shape(*entry, shape_read_by(sampler), declared_as(sampler, sampler.type_name), structure,
                              diagnostics);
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

ImageShape shape_read_by(const Sampler& sampler) {
    return sampler.kind == SamplerKind::cube         ? ImageShape::cube
           : sampler.kind == SamplerKind::texture_3d ? ImageShape::volume
                                                     : ImageShape::flat;
}

}  // namespace weft
