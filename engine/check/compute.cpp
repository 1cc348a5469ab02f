#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "check/codes.h"
#include "check/rules.h"
#include "graph/codes.h"
#include "graph/evaluate/fit.h"

namespace weft::rules {
namespace {

void check_written_image(const Graph& graph, const ImageUniform& image, const Entry<Input>& entry,
                         Diagnostics& diagnostics) {
    const auto report = [&](DiagnosticCode code, const std::string& problem, std::string_view remedy) {
        diagnostics.report(code, entry.at,
                           fmt::format("'{}' is not readonly at {}, but {}", image.name, describe(image.at), problem),
                           fmt::format("declare it 'readonly', or {}", remedy));
    };
    if (const auto* texture = std::get_if<Id<Texture>>(&entry.value.from)) {
        return report(code::draws_to_texture,
                      fmt::format("'{}' is a texture, which can only be read", graph.textures[*texture].name),
                      "write to an attachment");
    }
    const Attachment& attachment = graph.attachments[std::get<Id<Attachment>>(entry.value.from)];
    if (entry.value.previous) report(code::misplaced_key, "the previous frame can only be read", "remove \"previous\"");
    if (attachment.samples > 1)
        report(code::image_format, fmt::format("'{}' is multisampled", attachment.name), "remove its \"samples\"");
}

void check_image(const Graph& graph, const ImageUniform& image, const Entry<Input>& entry, Diagnostics& diagnostics) {
    if (image.writes) check_written_image(graph, image, entry, diagnostics);
    const auto* id = std::get_if<Id<Attachment>>(&entry.value.from);
    if (!id) return;
    const Attachment& attachment = graph.attachments[*id];
    if (attachment.format) require_format(image, entry, attachment.name, *attachment.format, diagnostics);
}

void check_results(const Pass& pass, const Program& program, Diagnostics& diagnostics) {
    const auto is_written = [](const auto& variable) { return variable.used && variable.writes; };
    for (const auto& shader : program) {
        if (std::ranges::any_of(shader->images, is_written) || std::ranges::any_of(shader->blocks, is_written)) return;
    }
    if (pass.computes()) {
        diagnostics.report(code::missing_target, pass.place("compute"), "the compute shader writes nothing",
                           "store to an image2D or to a storage block that is not 'readonly'");
    } else if (pass.color.empty() && !pass.has("depth_stencil") && (pass.has("images") || pass.has("storage"))) {
        diagnostics.report(code::missing_target, pass.place("color"),
                           "the pass draws to nothing, and its shaders store nothing",
                           R"(name an attachment in "color", or store to an image or block that is not 'readonly')");
    }
}

void check_stored_buffer(const Buffer& buffer, Diagnostics& diagnostics) {
    for (const BufferAttribute& attribute : buffer.attributes) {
        if (attribute.divisor == 1) continue;
        diagnostics.report(
            code::misplaced_key, attribute.place("divisor"),
            fmt::format(R"('{}' is in a pass's "storage", so each of its elements is one instance)", buffer.name),
            R"(remove "divisor", and repeat the values)");
    }
}

void check_unstored_buffer(const Buffer& buffer, Diagnostics& diagnostics) {
    const char* const hint = R"(or name the buffer in the "storage" of a compute pass that fills it)";
    for (const BufferAttribute& attribute : buffer.attributes) {
        if (attribute.has_source) continue;
        diagnostics.report(code::missing_key, attribute.at,
                           "this attribute needs 'values', 'columns', 'each' or 'random'",
                           fmt::format("give it one, {}", hint));
    }
    for (const auto& [key, is_set] : {std::pair{"persistent", buffer.persistent}, {"counted", buffer.counted}}) {
        if (!is_set) continue;
        diagnostics.report(code::misplaced_key, buffer.place(key),
                           fmt::format("'{}' is {}, but no compute pass writes it", buffer.name, key),
                           fmt::format("remove \"{}\", {}", key, hint));
    }
}

}  // namespace

void check_compute_keys(const Pass& pass, Diagnostics& diagnostics) {
    if (!pass.computes()) {
        if (pass.has("threads") && is_sound(pass, {"compute"})) {
            diagnostics.report(code::misplaced_key, pass.place("threads"), R"("threads" is for compute passes)",
                               R"(add "compute" in place of the pass's other shaders, or remove it)");
        }
        return;
    }
    const std::set<std::string_view> allowed{"name",    "when",    "description", "compute",  "threads", "images",
                                             "storage", "defines", "inputs",      "uniforms", "camera"};
    for (const auto& [key, offset] : pass.key_offsets) {
        if (allowed.contains(key)) continue;
        diagnostics.report(code::misplaced_key, pass.place(key),
                           fmt::format(R"(a compute pass draws nothing, so it has no "{}")", key),
                           key == "color" || key == "level" || key == "layer"
                               ? R"(say what it writes in "images")"
                               : "remove it, or move it to a pass that draws");
    }
    if (!is_sound(pass, {"compute"})) return;
    pass.shader(Stage::compute).for_each([&](const ShaderText& shader) {
        if (shader.text) return;
        diagnostics.report(code::wrong_type, pass.place("compute"), "a compute pass needs a shader, not null",
                           R"(switch it off with "when")");
    });
}

void check_storage(const Graph& graph, const Pass& pass, const Program& program, const Misspelt& misspelt,
                   Diagnostics& diagnostics) {
    const DrawSite site{graph, pass, nullptr, *full_screen_triangle()};
    const auto report_missing = [&](DiagnosticCode code, const ShaderVariable& variable, std::string_view noun,
                                    std::string_view key, std::string_view wanted) {
        if (is_explained(site, key, variable.name, misspelt)) return;
        diagnostics.report(
            code, pass.place(key),
            fmt::format("the {} '{}' at {} has no {}", noun, variable.name, describe(variable.at), wanted),
            fmt::format(R"(add "{}": {{ "{}": the {}'s name }})", key, variable.name, wanted));
    };
    for (const auto& shader : program) {
        for (const ImageUniform& image : shader->images) {
            if (!image.used) continue;
            if (image.kind == SamplerKind::unsupported || image.kind == SamplerKind::multisampled) {
                diagnostics.report(
                    code::image_type, image.at,
                    fmt::format("a graph cannot feed the {} '{}'", image.type_name, image.name),
                    "use an image2D, image2DArray, imageCube, imageCubeArray or image3D, or a storage block");
            } else if (const auto* entry = find_entry(pass.images, image.name)) {
                check_image(graph, image, *entry, diagnostics);
            } else {
                report_missing(code::missing_image, image, "image", "images", "attachment");
            }
        }
        for (const StorageBlock& block : shader->blocks) {
            if (!block.used) continue;
            const auto* entry = find_source(pass, block);
            const auto* twin = block.instance_name.empty() ? nullptr : find_entry(pass.storage, block.instance_name);
            if (!entry && !misspelt.contains({&pass, block.instance_name})) {
                report_missing(code::missing_storage, block, "storage block", "storage", "buffer");
            } else if (twin && twin != entry) {
                diagnostics.report(code::conflicting_keys, twin->at,
                                   fmt::format("'{}' and '{}' are one block", entry->name, twin->name),
                                   "keep one of the two");
            }
        }
    }
    check_results(pass, program, diagnostics);
}

void check_buffers(const Graph& graph, Diagnostics& diagnostics) {
    bool sure = !graph.lost_writes;
    for_each<Pass>(graph, [&](const Pass& pass) { sure = sure && is_sound(pass, {"storage"}); });
    for (const Buffer& buffer : graph.buffers) {
        if (buffer.stored) check_stored_buffer(buffer, diagnostics);
        if (!buffer.stored && sure) check_unstored_buffer(buffer, diagnostics);
    }
    for (const Draw& draw : graph.draws) {
        const auto* buffer = std::get_if<Ref<Buffer>>(&draw.instances);
        if (!buffer || !graph.buffers[buffer->id].counted || is_literally(draw.instanced, {1})) continue;
        diagnostics.report(code::misplaced_key, draw.place("instanced"),
                           fmt::format("only the GPU knows the count of '{}', so it is always drawn in one call",
                                       graph.buffers[buffer->id].name),
                           "remove \"instanced\"");
    }
}

}  // namespace weft::rules
