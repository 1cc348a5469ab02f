#include <algorithm>

#include <fmt/core.h>

#include "base/spelling.h"
#include "check/codes.h"
#include "check/intent.h"
#include "check/rules.h"
#include "shader/reflection/lod_reads.h"
#include "shader/spirv/module.h"

namespace weft::rules {
namespace {

/// Returns whether the graph or the shader pins a uniform to 0, as one pass does that shares a shader with others.
bool is_pinned_to_zero(const DrawSite& site, const Shader& shader, const std::string& driver_name) {
    const auto uniform = std::ranges::find(shader.uniforms, driver_name, &Uniform::driver_name);
    if (uniform == shader.uniforms.end()) return false;
    const UniformSource source = find_source(site, *uniform);
    if (std::holds_alternative<Initialiser>(source)) return uniform->initialiser == std::vector{0.0};
    const auto* entry = std::get_if<const Entry<UniformValue>*>(&source);
    const auto* value = entry ? std::get_if<Value>(&(*entry)->value) : nullptr;
    return value && is_literally(*value, {0});
}

/// Returns the name of what an input reads, if that surely has one level.
std::optional<std::string> single_level_name(const CheckedGraph& checked, const Input& input) {
    if (const auto* id = std::get_if<Id<Texture>>(&input.from)) {
        const Texture& texture = checked.graph.textures[*id];
        const TextureContents& contents = checked.structure.textures[*id];
        // One that has yet to be given may come from a file that has levels.
        const bool may_have_levels =
            contents.layout.levels > 1 || !contents.present || (!checked.is_root && !texture.has_own_image());
        if (may_have_levels || input.filter.value_or(texture.filter) == Filter::mipmap) return std::nullopt;
        return texture.name;
    }
    const Attachment& attachment = checked.graph.attachments[std::get<Id<Attachment>>(input.from)];
    if ((input.filter ? input.filter : attachment.filter) == Filter::mipmap || !is_literally(attachment.levels, {1}))
        return std::nullopt;
    return attachment.name;
}

void check_lod_read(const CheckedGraph& checked, const DrawSite& site, const Shader& shader, const LodRead& read,
                    Diagnostics& diagnostics) {
    const auto sampler = std::ranges::find(shader.samplers, read.sampler, &Sampler::driver_name);
    if (sampler == shader.samplers.end() || is_pinned_to_zero(site, shader, read.level_uniform)) return;
    const SamplerSource source = find_source(site, *sampler);
    const auto* entry = std::get_if<const Entry<Input>*>(&source);
    const auto name = entry ? single_level_name(checked, (*entry)->value) : std::nullopt;
    if (!name) return;
    diagnostics.report(
        code::lod_without_levels, (*entry)->at,
        fmt::format("the sampler '{}' at {} is read with textureLod, but '{}' has no levels, so each read sees level 0",
                    sampler->name, describe(sampler->at), *name),
        fmt::format(
            R"(give '{}' "filter": "mipmap"{})", *name,
            std::holds_alternative<Id<Texture>>((*entry)->value.from) ? "" : R"(, or "levels" that passes draw)"));
}

bool names_tone_mapping(std::string_view name) {
    const std::string plain = plain_word(name);
    if (plain.find("inverse") != std::string::npos) return false;
    const auto has = [&](std::string_view word) { return plain.find(word) != std::string::npos; };
    return has("tonemap") || has("reinhard") || has("filmic") || plain.starts_with("aces");
}

/// A shader that lights or traces a scene may end with a tone curve too, and is free to read 8-bit data. So a curve
/// among its functions counts only in a full-screen shader with one sampler and no loop.
bool maps_tones(const PassAction& action) {
    const Pass& pass = action.pass;
    if (pass.draws || !action.program) return false;
    if (names_tone_mapping(pass.name) || names_tone_mapping(pass.shader(Stage::fragment).value.file_name)) return true;
    const Shader& shader = *action.program->back();
    if (std::ranges::count_if(shader.samplers, &Sampler::used) != 1) return false;
    const glsl::Module module(shader.spirv);
    bool has_curve = false;
    for (const glsl::Instruction& instruction : module.instructions()) {
        if (instruction.op == spv::OpLoopMerge) return false;
        has_curve |= instruction.op == spv::OpFunction && names_tone_mapping(module.name(instruction.result));
    }
    return has_curve;
}

/// The base format follows the images that a graph is given, so it is known only when they are all its own.
bool has_settled_format(const CheckedGraph& checked, const Attachment& attachment) {
    return attachment.format || checked.graph.format ||
           (checked.is_root && std::ranges::all_of(checked.graph.textures, &Texture::has_own_image));
}

/// Returns the first read of an action, if each of its inputs is an attachment that cannot hold more than 1.
const Read* clipped_source(const CheckedGraph& checked, const Action& action, const Entries<Input>& inputs) {
    const auto is_texture = [](const auto& entry) { return std::holds_alternative<Id<Texture>>(entry.value.from); };
    if (action.reads.empty() || std::ranges::any_of(inputs, is_texture)) return nullptr;
    for (const Read& read : action.reads) {
        if (checked.structure.is_buffer(read.subresource)) return nullptr;
        const ImageSubresource& image = checked.structure.image(read.subresource);
        const Encoding encoding = info(image.layout.format).encoding;
        if (encoding != Encoding::unorm && encoding != Encoding::srgb) return nullptr;
        if (!has_settled_format(checked, checked.graph.attachments[image.attachment])) return nullptr;
    }
    return &action.reads.front();
}

}  // namespace

void check_lod_reads(const CheckedGraph& checked, const PassAction& action, Diagnostics& diagnostics) {
    for (const auto& shader : action.program.value()) {
        if (shader->samplers.empty()) continue;
        const std::vector<LodRead> reads = find_lod_reads(*shader);
        if (reads.empty()) continue;
        for (const DrawSite& site : draw_sites(checked.graph, action.pass, {})) {
            for (const LodRead& read : reads) check_lod_read(checked, site, *shader, read, diagnostics);
        }
    }
}

void check_tone_mapping(const CheckedGraph& checked, Diagnostics& diagnostics) {
    std::set<const Declaration*> seen;
    for (const Id<Action> id : checked.structure.actions.ids()) {
        const Action& action = checked.structure.action(id);
        if (!action.on || !seen.insert(&action.declaration).second) continue;
        const auto* pass = std::get_if<PassAction>(&checked.structure.actions[id]);
        const auto* use = std::get_if<UseAction>(&checked.structure.actions[id]);
        const Read* read = clipped_source(checked, action, pass ? pass->pass.inputs : use->use.inputs);
        if (!read || !(pass ? maps_tones(*pass) : use->use.graph && names_tone_mapping(use->use.graph->name))) continue;
        const ImageSubresource& image = checked.structure.image(read->subresource);
        const std::string& name = checked.graph.attachments[image.attachment].name;
        diagnostics.report(code::clipped_before_tonemap, read->at,
                           fmt::format("this tone mapping reads '{}', whose format {} has already cut light off at 1",
                                       name, info(image.layout.format).name),
                           fmt::format(R"(give the attachment '{}' "format": "rgba16f")", name));
    }
}

}  // namespace weft::rules
