#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "check/codes.h"
#include "check/rules.h"
#include "graph/codes.h"

namespace weft::rules {
namespace {

/// Returns a pass's colour targets, and then its depth one.
std::vector<Ref<Attachment>> all_targets(const Pass& pass) {
    std::vector<Ref<Attachment>> targets = pass.color;
    if (pass.depth_stencil) targets.push_back(*pass.depth_stencil);
    return targets;
}

bool knows_targets(const Graph& graph, const Pass& pass) {
    return is_sound(pass, {"color", "depth_stencil", "layer"}) &&
           std::ranges::none_of(all_targets(pass),
                                [&](const Ref<Attachment>& target) { return graph.attachments[target.id].broken; });
}

void check_shape_keys(const Attachment& attachment, Diagnostics& diagnostics) {
    const char* const array_key = attachment.cube ? "cube" : "layers";
    if (attachment.shape() == ImageShape::volume && (attachment.cube || attachment.layers)) {
        diagnostics.report(code::conflicting_keys, attachment.place(array_key),
                           fmt::format(R"('{}' is a volume, as its "size" has three values, so it cannot have "{}")",
                                       attachment.name, array_key),
                           fmt::format(R"(remove "{}", or the third value)", array_key));
    }
    if (attachment.shape() == ImageShape::volume && attachment.holds_depth()) {
        diagnostics.report(code::target_format, attachment.place("format"),
                           fmt::format("'{}' is a volume, which cannot have a depth format", attachment.name),
                           R"(give it "layers" in place of the third value of its "size")");
    }
    if (attachment.is_layered() && attachment.samples > 1 && attachment.remembered()) {
        diagnostics.report(
            code::conflicting_keys, attachment.place("samples"),
            fmt::format("'{}' is layered and kept between frames, so it cannot be multisampled", attachment.name),
            R"(remove "samples")");
    }
}

}  // namespace

void check_layer_keys(const Graph& graph, Diagnostics& diagnostics) {
    for (const Id<Attachment> id : graph.attachments.ids()) {
        const Attachment& attachment = graph.attachments[id];
        if (id != Graph::output) {
            check_shape_keys(attachment, diagnostics);
        } else if (attachment.cube || attachment.layers) {
            diagnostics.report(code::misplaced_key, attachment.place(attachment.cube ? "cube" : "layers"),
                               "'output' is always one 2D image",
                               "draw the layers to another attachment, and read that in a last pass");
        }
    }
    for_each<Use>(graph, [&](const Use& use) {
        const Attachment& target = graph.attachments[use.color.id];
        if (use.color.id == Graph::output || !(target.is_layered() || target.holds_integers())) return;
        diagnostics.report(code::target_format, use.color.at,
                           fmt::format("a used graph's result is one 2D image of colours, but '{}' {}", target.name,
                                       target.is_layered() ? "is layered" : "holds integers"),
                           R"(take a like attachment of the used graph through "outputs")");
    });
}

void check_pass_layer(const Graph& graph, const Pass& pass, Diagnostics& diagnostics) {
    if (!knows_targets(graph, pass)) return;
    bool is_layered = false;
    for (const auto& [id, at] : all_targets(pass)) {
        const Attachment& target = graph.attachments[id];
        if (!target.is_layered() || std::exchange(is_layered, true) || pass.layer || id == Graph::output) continue;
        diagnostics.report(
            code::missing_key, at,
            fmt::format(R"('{}' has {}, but the pass has no "layer" to say which it draws to)", target.name,
                        target.cube     ? "faces"
                        : target.layers ? "layers"
                                        : "slices"),
            R"(to draw them all, put the pass in a group with "repeat", and give it "layer": "iteration")");
    }
    if (is_layered || !pass.layer) return;
    diagnostics.report(code::misplaced_key, pass.place("layer"),
                       R"(the pass has a "layer", but none of its targets is layered)",
                       R"(give a target "layers", "cube" or a "size" of three values, or remove "layer")");
}

void check_direction(const Graph& graph, const Pass& pass, const Program& program, Diagnostics& diagnostics) {
    if (pass.draws || program.size() < 2 || !is_default(*program.front(), pass) || !knows_targets(graph, pass)) return;
    const Varying* direction = find_direction_input(*program[1]);
    const auto is_cube = [&](const Ref<Attachment>& target) { return graph.attachments[target.id].cube; };
    if (!direction || std::ranges::any_of(all_targets(pass), is_cube)) return;
    diagnostics.report(
        code::missing_varying, direction->at,
        fmt::format("the {} reads 'v_direction', but the default vertex shader gives that only on a cube's face",
                    describe(program[1]->stage)),
        R"(draw to an attachment with "cube": true, or work the direction out from 'v_texcoord')");
}

void check_input_layer(const Graph& graph, const Input& input, Diagnostics& diagnostics) {
    const auto* id = std::get_if<Id<Attachment>>(&input.from);
    if (!input.layer || !id || graph.attachments[*id].is_layered() || graph.attachments[*id].broken) return;
    diagnostics.report(code::misplaced_key, input.place("layer"),
                       fmt::format(R"(the input has a "layer", but '{}' is one 2D image)", graph.attachments[*id].name),
                       R"(give it "layers", "cube" or a "size" of three values, or remove "layer")");
}

}  // namespace weft::rules
