#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "check/codes.h"
#include "check/rules.h"
#include "graph/codes.h"
#include "graph/evaluate/fit.h"

namespace weft::rules {
namespace {

void check_color(const Graph& graph, const Ref<Attachment>& color, std::string hint, Diagnostics& diagnostics) {
    const Attachment& attachment = graph.attachments[color.id];
    if (!attachment.holds_depth() || color.id == Graph::output) return;
    diagnostics.report(code::target_format, color.at,
                       fmt::format("'{}' has a depth format, so it cannot take colours", attachment.name),
                       std::move(hint));
}

void check_distinct(const Graph& graph, const std::vector<Ref<Attachment>>& targets, Diagnostics& diagnostics) {
    std::set<Id<Attachment>> seen;
    for (const auto& [id, at] : targets) {
        if (seen.insert(id).second) continue;
        diagnostics.report(code::repeated_target, at, fmt::format("'{}' is a target twice", graph.attachments[id].name),
                           "give each result an attachment of its own");
    }
}

void check_depth_stencil(const Graph& graph, const Pass& pass, Diagnostics& diagnostics) {
    const Attachment* target = pass.depth_stencil ? &graph.attachments[pass.depth_stencil->id] : nullptr;
    if (target && !is_sound(*target, {"format"})) return;
    if (target && !target->holds_depth()) {
        diagnostics.report(code::target_format, pass.depth_stencil->at,
                           fmt::format("\"depth_stencil\" needs a depth format, but '{}' holds colours", target->name),
                           R"(name an attachment with "format": "depth24", "depth32f" or "depth24_stencil8")");
        return;
    }
    const bool stencils = pass.stencil || pass.clear.stencil;
    const Location stencil_at = pass.stencil ? pass.place("stencil") : pass.clear.place("stencil");
    if (!target && (stencils || pass.has("depth") || pass.clear.depth) && is_sound(pass, {"depth", "stencil"})) {
        const Location depth_at = pass.has("depth") ? pass.place("depth") : pass.clear.place("depth");
        diagnostics.report(
            code::missing_target, stencils ? stencil_at : depth_at,
            fmt::format("the pass sets {} state, but has no \"depth_stencil\"", stencils ? "stencil" : "depth"),
            fmt::format(R"(declare an attachment with "format": "{}", and name it in "depth_stencil")",
                        stencils ? "depth24_stencil8" : "depth24"));
    } else if (target && target->format && stencils && !has_stencil(*target->format)) {
        diagnostics.report(code::target_format, stencil_at,
                           fmt::format("'{}' is {}, which has no stencil", target->name, info(*target->format).name),
                           R"(give it "format": "depth24_stencil8")");
    }
}

void check_list_length(const Pass& pass, std::string_view key, std::size_t length, Diagnostics& diagnostics) {
    if (length == 0 || length == pass.color.size() || !is_sound(pass, {key})) return;
    diagnostics.report(
        code::wrong_length, pass.place(key),
        fmt::format(R"("{}" lists {}, but the pass has {})", key, counted(length, key == "blend" ? "blend" : "mask"),
                    counted(pass.color.size(), "colour target")),
        "give an entry for each target, or one that is not in a list for them all");
}

/// One blend for several targets passes over those that hold integers, so it is wrong only if they all do.
void check_blend(const Graph& graph, const Pass& pass, const Blend& blend, Diagnostics& diagnostics) {
    check_list_length(pass, "blend", blend.each.size(), diagnostics);
    const auto holds_integers = [&](const Ref<Attachment>& target) {
        return graph.attachments[target.id].holds_integers();
    };
    for (std::size_t i = 0; i < pass.color.size(); ++i) {
        const bool blends = blend.each.empty() ? blend.mode.enabled() && std::ranges::all_of(pass.color, holds_integers)
                                               : i < blend.each.size() && blend.each[i].mode.enabled();
        if (!blends || !holds_integers(pass.color[i]) || !is_sound(pass, {"blend"})) continue;
        return diagnostics.report(
            code::target_format, pass.place("blend"),
            fmt::format("'{}' holds integers, which do not blend", graph.attachments[pass.color[i].id].name),
            R"(give it the blend "none", or add to it with imageAtomicAdd through "images")");
    }
}

const Varying* find_output(const Shader& fragment, int location) {
    const auto found = std::ranges::find_if(fragment.outputs, [&](const Varying& output) {
        const int first = output.location.value_or(0);
        return location >= first && location - first < std::max(output.type.array_length, 1);
    });
    return found == fragment.outputs.end() ? nullptr : &*found;
}

}  // namespace

void check_targets(const Graph& graph, const Pass& pass, Diagnostics& diagnostics) {
    if (is_sound(pass, {"depth_stencil"})) check_depth_stencil(graph, pass, diagnostics);
    if (!is_sound(pass, {"color"})) return;
    check_distinct(graph, pass.color, diagnostics);
    for (const Ref<Attachment>& color : pass.color)
        check_color(graph, color, "name it in \"depth_stencil\"", diagnostics);
    check_pass_layer(graph, pass, diagnostics);
    pass.blend.for_each([&](const Blend& blend) { check_blend(graph, pass, blend, diagnostics); });
    check_list_length(pass, "color_mask", pass.color_masks.size(), diagnostics);
    if (!pass.color.empty()) return;
    const bool may_store = pass.has("images") || pass.has("storage");
    if (!pass.depth_stencil && !may_store && !pass.has("depth") && !pass.stencil && is_sound(pass, {"depth_stencil"})) {
        diagnostics.report(code::missing_target, pass.place("color"), "the pass draws to nothing",
                           R"(name an attachment in "color" or "depth_stencil")");
    } else if (pass.clear.color) {
        diagnostics.report(code::missing_target, pass.clear.place("color"),
                           "the pass clears a colour, but has no colour target", "remove \"color\" from \"clear\"");
    }
}

void check_targets(const Graph& graph, const Use& use, Diagnostics& diagnostics) {
    if (!is_sound(use, {"color", "outputs"})) return;
    std::vector<Ref<Attachment>> targets{use.color};
    for (const Use::Output& output : use.outputs) targets.push_back(output.outer);
    check_distinct(graph, targets, diagnostics);
    check_color(graph, use.color, "take the used graph's depth through \"outputs\"", diagnostics);
}

void check_fragment_outputs(const Graph& graph, const Pass& pass, const Program& program, Diagnostics& diagnostics) {
    const Shader& fragment = *program.back();
    if (fragment.stage != Stage::fragment || !is_sound(pass, {"color", "color_mask"})) return;
    if (pass.color_mask == ColorMask{} || (pass.draws && pass.draws->empty())) return;
    for (std::size_t i = 0; i < pass.color.size(); ++i) {
        if (i < pass.color_masks.size() && pass.color_masks[i] == ColorMask{}) continue;
        const Attachment& attachment = graph.attachments[pass.color[i].id];
        const std::string& target = attachment.name;
        const ScalarType scalar = scalar_of(attachment.format.value_or(Format::rgba8));
        const Location at = pass.has("color") ? pass.color[i].at : pass.place("fragment");
        const Varying* output = find_output(fragment, static_cast<int>(i));
        if (!output) {
            diagnostics.report(code::fragment_output, at,
                               fmt::format("the fragment shader has no output {} for the target '{}'", i, target),
                               fmt::format("write to a 'layout(location = {}) out vec4', or take the target out of "
                                           "\"color\"",
                                           i));
        } else if (!output->used && !fragment.discards) {
            diagnostics.report(
                code::fragment_output, output->at,
                fmt::format("the output '{}' is never written, so '{}' would be undefined", output->name, target),
                "assign to it in 'main', or take the target out of \"color\"");
        } else if (output->type.scalar != scalar && is_sound(attachment, {"format"})) {
            diagnostics.report(
                code::fragment_output, output->at,
                fmt::format("the output '{}' is {}, but the target '{}' takes {}", output->name,
                            to_string(output->type), target,
                            scalar == ScalarType::float32 ? "floats"
                            : scalar == ScalarType::int32 ? "signed integers"
                                                          : "unsigned integers"),
                fmt::format(R"(declare it as {}vec4, or give the target a "format" such as "{}")", prefix_of(scalar),
                            output->type.scalar == ScalarType::uint32  ? "r32ui"
                            : output->type.scalar == ScalarType::int32 ? "r32i"
                                                                       : "r32f"));
        }
    }
}

}  // namespace weft::rules
