#include <algorithm>

#include <fmt/core.h>

#include "check/codes.h"
#include "check/intent.h"
#include "check/rules.h"

namespace weft::rules {
namespace {

bool always_blends(const Pass& pass) {
    bool always = true;
    pass.blend.for_each([&](const Blend& blend) { always = always && blend.mode.enabled(); });
    return always;
}

/// Returns whether it draws objects into a scene, in the usual way.
bool draws_scene(const Pass& pass) {
    return pass.draws && !pass.draws->empty() && pass.depth_stencil && !pass.color.empty() && !pass.stencil &&
           pass.color_mask != ColorMask{} && !pass.has("images") && !pass.has("storage") && !pass.has("viewport");
}

bool same_camera(const Pass& a, const Pass& b) {
    const auto index = [](const Pass& pass) { return pass.camera.value ? pass.camera.value->id.index : 0; };
    return a.camera.cases.empty() && b.camera.cases.empty() && index(a) == index(b);
}

/// See-through objects write no depth, so opaque ones that come later cover them even from behind.
void check_blend_order(const CheckedGraph& checked, Diagnostics& diagnostics) {
    // This holds the last blended pass on each colour target, for as long as nothing else touches that target.
    std::map<Id<Subresource>, const PassAction*> see_through;
    for (const Id<Action> id : checked.structure.actions.ids()) {
        const Action& common = checked.structure.action(id);
        if (!common.on || common.writes.empty()) continue;
        for (const Read& read : common.reads) see_through.erase(read.subresource);
        const auto* action = std::get_if<PassAction>(&checked.structure.actions[id]);
        const bool is_scene = action && draws_scene(action->pass) && action->pass.blend.cases.empty();
        if (!is_scene || action->pass.has("clear")) {
            for (const Id<Subresource> subresource : common.writes) see_through.erase(subresource);
        }
        if (!is_scene) continue;
        const Pass& pass = action->pass;
        const Compare test = pass.depth_test();
        if (always_blends(pass)) {
            if (test == Compare::less && !pass.writes_depth(pass.blend.value))
                see_through[action->first_target()] = action;
            continue;
        }
        const auto earlier = see_through.find(action->first_target());
        if (earlier == see_through.end() || (test != Compare::less && test != Compare::less_equal)) continue;
        const PassAction& blended = *earlier->second;
        const bool next_iteration = pass.at.offset < blended.pass.at.offset;
        if (next_iteration || blended.depth_stencil != action->depth_stencil || !same_camera(blended.pass, pass))
            continue;
        diagnostics.report(
            code::blended_before_opaque, blended.pass.place("blend"),
            fmt::format("this pass blends before the opaque pass at {}, whose objects will cover it even "
                        "from behind",
                        describe(pass.at)),
            "list opaque passes first, then blended ones");
        see_through.erase(earlier);
    }
}

void check_depth_writes(const CheckedGraph& checked, Diagnostics& diagnostics) {
    for (const PassAction& action : checked.structure.passes()) {
        const Pass& pass = action.pass;
        if (!action.program || !pass.draws || pass.color.empty() || pass.depth.write != true) continue;
        // With `discard`, it is a cut-out whose edges are softened.
        if (!always_blends(pass) || action.program->back()->discards) continue;
        diagnostics.report(
            code::blending_writes_depth, pass.depth.place("write"),
            "the pass blends and writes depth, so its see-through parts hide what is drawn behind them later",
            "remove \"write\": a pass that blends writes no depth by default");
    }
}

bool marks_stencil(const Pass& pass) {
    if (pass.clear.stencil && !is_literally(pass.clear.stencil, {0})) return true;
    return pass.stencil && (pass.stencil->writes() || pass.stencil->back.writes());
}

bool tests_stencil(const Pass& pass) {
    const auto compares = [](const StencilFace& face) {
        return face.test != Compare::always && face.test != Compare::never;
    };
    return pass.stencil && (compares(*pass.stencil) || compares(pass.stencil->back));
}

void check_stencil_marks(const CheckedGraph& checked, Diagnostics& diagnostics) {
    std::set<Id<Attachment>> ever_marked;
    for_each<Pass>(checked.graph, [&](const Pass& pass) {
        if (pass.depth_stencil && marks_stencil(pass)) ever_marked.insert(pass.depth_stencil->id);
    });
    std::set<Id<Attachment>> marked;
    for (const PassAction& action : checked.structure.passes()) {
        const Pass& pass = action.pass;
        if (!pass.depth_stencil) continue;
        const Id<Attachment> id = pass.depth_stencil->id;
        const Attachment& target = checked.graph.attachments[id];
        const bool marked_later = ever_marked.contains(id);
        if (marks_stencil(pass) || (marked_later && (target.persistent || action.iteration))) marked.insert(id);
        if (!tests_stencil(pass) || marked.contains(id)) continue;
        diagnostics.report(
            code::stencil_never_marked, pass.place("stencil"),
            fmt::format("the pass tests the stencil of '{}', which is all 0: no earlier pass marks it", target.name),
            marked_later ? "list the pass that marks it first"
                         : R"(mark it in an earlier pass, with "stencil": { "ref": 1, "pass": "replace" })");
    }
}

}  // namespace

void check_depth_use(const CheckedGraph& checked, Diagnostics& diagnostics) {
    check_blend_order(checked, diagnostics);
    check_depth_writes(checked, diagnostics);
    check_stencil_marks(checked, diagnostics);
}

}  // namespace weft::rules
