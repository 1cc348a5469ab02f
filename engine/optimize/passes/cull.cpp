#include <algorithm>

#include "base/reversed.h"
#include "optimize/passes/passes.h"

namespace weft {
namespace {

using Needed = IdVector<bool, Version>;

bool tests_depth_or_stencil(const RasterState& state) {
    const auto tests = [](const StencilState& face) { return face.mode.test != Compare::always; };
    return state.depth_test != Compare::always || (state.stencil && std::ranges::any_of(*state.stencil, tests));
}

void forget_contents(Target& target) {
    target.over.reset();
    target.clear.reset();
}

void trim_colors(Render& render, const Plan& plan, const Needed& needed) {
    // An output's place in the list is its location, so only the last targets can go.
    while (!render.colors.empty() && !needed[render.colors.back().result]) render.colors.pop_back();
    for (Target& color : render.colors) {
        if (!needed[color.result] || overwrites(render, plan.versions[color.result].layout.image()))
            forget_contents(color);
        if (color.clear) color.over.reset();
    }
}

void trim_depth_stencil(Render& render, const Needed& needed) {
    if (!render.depth_stencil || needed[render.depth_stencil->result]) return;
    if (!render.calls.empty() && tests_depth_or_stencil(render.state)) return;
    render.depth_stencil.reset();
    render.state.depth_test = Compare::always;
    render.state.depth_write = false;
    render.state.stencil.reset();
}

void trim(Render& render, const Plan& plan, const Needed& needed) {
    std::erase_if(render.calls, [](const DrawCall& call) { return call.instances == Scalar{0}; });
    render.full_screen = render.full_screen && !render.calls.empty();
    trim_depth_stencil(render, needed);
    trim_colors(render, plan, needed);
}

}  // namespace

void cull(Plan& plan) {
    Needed needed(plan.versions.size());
    for (const Id<Version> root : roots_of(plan)) needed[root] = true;

    std::vector<Step> kept;
    for (Step& step : reversed(plan.steps)) {
        if (std::ranges::none_of(written_by(step), [&](Id<Version> version) -> bool { return needed[version]; })) {
            continue;
        }
        // A step that stores needs a target to draw at all, and what it stores may depend on early depth tests.
        if (auto* render = std::get_if<Render>(&step.work); render && render->stores.empty())
            trim(*render, plan, needed);
        for (const Id<Version> version : read_by(step)) needed[version] = true;
        kept.push_back(std::move(step));
    }
    std::ranges::reverse(kept);
    plan.steps = std::move(kept);
}

}  // namespace weft
