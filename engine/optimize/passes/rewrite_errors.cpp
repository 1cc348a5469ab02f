#include "optimize/passes/rewrite_errors.h"

#include <algorithm>

#include "optimize/driver/storage.h"
#include "optimize/passes/tolerance.h"

namespace weft {
namespace {

Obstacle obstacle_to_specialising(const Workspace& workspace, const Render& render, const Fragment& fragment,
                                  const ir::RewriteError& error, const Room& room) {
    if (!fragment.obstacle.empty()) return fragment.obstacle;
    if (leaves_channel_unset(fragment)) return "it leaves unset a channel that is read";
    if (error.chaotic) return "it magnifies rounding, as a hash does";
    if (error.unbounded) return error.unbounded;
    const auto is_in_doubt = [&](ir::Ref ref) {
        return fragment.kernel().code[ref].provenance == ir::Provenance::unknown;
    };
    if (std::ranges::any_of(constants_with_short_cuts(fragment.kernel()), is_in_doubt)) {
        return "its result depends on whether the driver sees that a variable is constant";
    }
    for (std::size_t i = 0; i < room.size(); ++i) {
        if (keeps_bits(error.outputs[i]) || room[i].taken_by(error.outputs[i]) < room[i].left) continue;
        return room[i].left > 0
                   ? "its rounding could add up to more than is allowed"
                   : "a last-bit difference in " + workspace.name_of(render.colors[i].result) + " could show";
    }
    return std::nullopt;
}

}  // namespace

double TargetRoom::taken_by(std::span<const ir::Estimate> channels) const {
    return tolerance_needed(channels, format, flatness);
}

bool only_adds(const BlendMode& blend) {
    const auto subtracts = [](BlendOp op) { return op == BlendOp::subtract || op == BlendOp::reverse_subtract; };
    return !multiplies(blend) && !subtracts(blend.color.op) && !subtracts(blend.alpha.op);
}

double steps_lost_by_imitating(const Workspace& workspace, const Render& render, const Target& target, bool is_stored) {
    const DriverModel& driver = workspace.driver;
    const Format format = workspace.layout_of(target.result).format;
    const BlendMode& blend = render.state.blend;
    const double lost = target.clear && fastest_pace(*target.clear) != Pace::constant && step_of(format) > 0 ? 1 : 0;
    if (blend.enabled() && !driver.blend_rule(format, blend)) {
        // A float's terms can be any size beside their sum, and so can their errors.
        if (info(format).encoding == Encoding::floating && !only_adds(blend)) return ir::infinity;
        return lost + (multiplies(blend) ? 2 : 1);
    }
    return lost + (is_stored && !driver.store_rule(format) ? 1 : 0);
}

bool leaves_channel_unset(const Fragment& fragment) {
    const ir::Kernel& kernel = fragment.kernel();
    const auto is_unset = [&](ir::Ref channel) { return kernel.code[channel].op == ir::Op::undefined; };
    return std::ranges::any_of(kernel.results.colors,
                               [&](const ir::Color& color) { return std::ranges::any_of(color, is_unset); });
}

bool keeps_bits(std::span<const ir::Estimate> channels) {
    return std::ranges::all_of(channels, [](const ir::Estimate& channel) { return channel.error.same_bits; });
}

Specialising try_specialising(Workspace& workspace, const Render& render, const Fragment& fragment, const Room& room,
                              const ir::Liberties& liberties) {
    const auto with = [&](const ir::LiveRanges& live_ranges) {
        Specialising outcome{rewrite_error(fragment.kernel(), fragment.reads(), live_ranges, liberties)};
        outcome.obstacle = obstacle_to_specialising(workspace, render, fragment, outcome.error, room);
        return outcome;
    };
    // Live uniforms are assumed to stay within ranges, and leaving one means a new plan. The narrowest ranges are tried
    // first: a shader that fails even with those will run as written, and so need not fix any.
    Specialising outcome = with([](const ir::Node&) { return narrowest_live_range(); });
    if (outcome.obstacle) return outcome;

    const auto live_range = [&](const ir::Node& node) { return fix_live_range(workspace.formulas(), node); };
    bool any_wider = false;
    for (const ir::Ref ref : fragment.live_nodes()) {
        const ir::Node& node = fragment.kernel().code[ref];
        if (node.pace != Pace::constant) any_wider |= live_range(node) != narrowest_live_range();
    }
    return any_wider ? with(live_range) : outcome;
}

}  // namespace weft
