#include <algorithm>

#include "optimize/passes/passes.h"

namespace weft {
namespace {

std::optional<std::array<Scalar, 4>> color_of(const Workspace& workspace, Id<Version> version) {
    const ir::ChannelRanges& ranges = workspace.ranges[version];
    if (!std::ranges::all_of(ranges, &ir::Range::is_point)) return std::nullopt;
    return std::array{Scalar{ranges[0].low}, Scalar{ranges[1].low}, Scalar{ranges[2].low}, Scalar{ranges[3].low}};
}

}  // namespace

void clear_constants(Workspace& workspace) {
    for (Step& step : workspace.plan.steps) {
        auto* render = std::get_if<Render>(&step.work);
        if (!render) continue;
        const auto is_constant = [&](const Target& target) { return color_of(workspace, target.result).has_value(); };
        const bool only_fills =
            !render->calls.empty() && !render->depth_stencil && std::ranges::all_of(render->colors, is_constant);
        if (only_fills) {
            render->calls.clear();
            render->full_screen = false;
            workspace.note("specialise", true, step, "it gives one colour everywhere, so it becomes a clear");
        }
        for (Target& target : render->colors) {
            if (!only_fills && (!target.over || target.clear)) continue;
            const auto color = color_of(workspace, only_fills ? target.result : target.over.value_or(target.result));
            if (color) target = {.clear = color, .result = target.result};
        }
    }
}

}  // namespace weft
