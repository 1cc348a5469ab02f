#include "optimize/tile/stage.h"

#include <algorithm>
#include <cmath>

#include "optimize/passes/fusable.h"
#include "optimize/passes/rewrite_errors.h"
#include "optimize/tile/liberties.h"

namespace weft {
namespace {

using ir::Op;

constexpr double fewest_pixels_for_compute = 100'000;
/// With a smaller image, the time that a walk takes to compile would be most of the time for one photo. The number of
/// frames cannot decide, unless the walk keeps every bit.
constexpr double fewest_pixels_for_one_photo = 400'000;
/// A guest's results are carried from round to round, so its reader's taps must be near each other.
constexpr int farthest_tap_of_guest = 32;

bool has_pixels(const Workspace& workspace, const Step& step, double fewest) {
    const ComputeModel& compute = workspace.driver.compute();
    return compute.forced_shape || compute.forced_compute || compute.forced_interleaving ||
           workspace.pixels_of(std::get<Render>(step.work)) >= fewest;
}

/// Tells whether a shader that did a step's blending, masking and `discard` would leave the same bits. It would
/// be a new shader, which only a verbatim kernel's can be without rounding otherwise.
bool blends_exactly(const Workspace& workspace, const Step& step) {
    const auto& render = std::get<Render>(step.work);
    return std::ranges::all_of(render.colors, [&](const Target& target) {
        return overwrites(render, workspace.layout_of(target.result)) ||
               (render.calls[0].fragment->rewrite == Rewrite::verbatim && !render.calls[0].fragment->is_installed &&
                steps_lost_by_imitating(workspace, render, target, false) == 0);
    });
}

}  // namespace

bool may_leave_raster(const Workspace& workspace, const Step& step) {
    const ComputeModel& compute = workspace.driver.compute();
    if (!compute.is_available || std::ranges::count(workspace.options.skipped, "tile") > 0) return false;
    return !cannot_imitate(workspace, step) && has_pixels(workspace, step, fewest_pixels_for_compute);
}

bool repays_tiling_once(const Workspace& workspace, const Step& step) {
    return !workspace.driver.compute().forces_same_bits && has_pixels(workspace, step, fewest_pixels_for_one_photo);
}

bool needs_no_rasteriser(const ir::Kernel& kernel, const ir::Footprint& footprint) {
    return std::ranges::none_of(footprint.nodes, [&](ir::Ref ref) {
        return is_varying(kernel.code[ref].op) || takes_derivatives(kernel.code[ref].op);
    });
}

std::optional<Step> overwriting_form(const Workspace& workspace, const Step& step) {
    const auto& render = std::get<Render>(step.work);
    const auto is_overwritten = [&](const Target& target) {
        return overwrites(render, workspace.layout_of(target.result));
    };
    if (std::ranges::all_of(render.colors, is_overwritten)) return step;
    if (may_not_imitate(workspace, step)) return std::nullopt;
    return splice(workspace, {.steps = {&step}, .replaces_targets = true});
}

std::optional<TileStage> TileStage::of(const Workspace& workspace, const Step& step) {
    if (!may_leave_raster(workspace, step) || workspace.per_pixel_fragment(step)->rewrite == Rewrite::none)
        return std::nullopt;
    // A lone photo and the viewer go without the tiles that would not repay compiling: those of small steps, those that
    // only save filtering bytes, and those that turn one looping shader into a program for each of its passes. Other
    // jobs may have them only if they keep every bit.
    const Fragment& drawn = *workspace.per_pixel_fragment(step);
    const bool can_keep_bits = drawn.is_as_drawn() && blends_exactly(workspace, step);
    const bool is_for_long_jobs = !repays_tiling_once(workspace, step) ||
                                  (can_keep_bits && (drawn.has_long_loop || enlarges_bytes(workspace, step)));
    if (is_for_long_jobs && (!can_keep_bits || workspace.options.one_frame || workspace.options.is_edited))
        return std::nullopt;
    std::optional<Step> overwriting = overwriting_form(workspace, step);
    if (!overwriting) return std::nullopt;
    if (const ir::Liberties liberties = exact_liberties(workspace, *overwriting); !liberties.weighed_reads.empty()) {
        // The plan's own step shares the fragment, and may yet be drawn.
        std::shared_ptr<Fragment>& fragment = std::get<Render>(overwriting->work).calls[0].fragment;
        fragment = std::make_shared<Fragment>(*fragment);
        take_liberties(*fragment, liberties);
    }
    TileStage stage(*std::move(overwriting), is_for_long_jobs);
    return needs_no_rasteriser(stage.kernel(), stage.footprint()) ? std::optional(std::move(stage)) : std::nullopt;
}

const SamplerBinding& TileStage::sampler_of(ir::Ref read) const {
    return render().calls[0].samplers[texture_of(kernel().code, kernel().code[read])];
}

Wrap TileStage::wrap_of(ir::Ref read, int axis) const {
    const Wraps& wraps = sampler_of(read).sampling.wrap;
    if (footprint_.taps.at(read).is_clamped) return Wrap::clamp;
    return axis == 0 ? wraps.s : wraps.t;
}

bool TileStage::reaches_along(int axis) const {
    return std::ranges::any_of(footprint_.taps, [&](const auto& tap) { return tap.second.reaches_along(axis); });
}

int grain_of(const TileMembers& members) {
    int grain = 1;
    for (const TileMember& member : members) {
        for (const auto& [read, tap] : member.stage->footprint().taps) {
            const int before = grain;
            while (std::abs(std::remainder(grain * member.scale * tap.scale, 1)) > 1e-9) grain += before;
        }
    }
    return grain;
}

// A tap past the edge gets what the guest made for some pixel inside. A tiled shader makes the guest's result at the
// tap's own place, from reads that wrap as the tap would have. That is the same only if the guest has no reach of its
// own along that axis. So a blur across can join a blur down, but not a second blur across.
std::optional<TileMember> as_guest(const TileStage& stage, const TileMember& reader) {
    const TileStage& host = *reader.stage;
    // A group that a lone photo has too must be the same in every job, since its shape can change last bits.
    if (stage.is_for_long_jobs() != host.is_for_long_jobs()) return std::nullopt;
    TileMember guest{&stage, reader.outer_wrap};
    for (const ir::Ref ref : host.footprint().nodes) {
        if (!is_read(host.kernel().code[ref].op)) continue;
        if (std::ranges::count(stage.render().colors, host.sampler_of(ref).version, &Target::result) == 0) continue;
        const auto tap = host.footprint().taps.find(ref);
        if (tap == host.footprint().taps.end()) return std::nullopt;
        // A much smaller step costs little, and would make the blocks larger.
        if (tap->second.scale < 0.5) return std::nullopt;
        guest.scale = reader.scale * tap->second.scale;
        for (const int axis : {0, 1}) {
            if (!tap->second.reaches_along(axis)) continue;
            const double offset = tap->second.offset.at(axis);
            std::optional<Wrap>& outer = guest.outer_wrap.at(axis);
            const Wrap wrap = host.wrap_of(ref, axis);
            if (std::abs(offset) > farthest_tap_of_guest || outer.value_or(wrap) != wrap) return std::nullopt;
            outer = wrap;
        }
    }
    // The pixel's coordinates are clamped to the image, which matches only that wrap.
    const bool uses_place = has_op(stage.kernel().code, stage.footprint().nodes, Op::frag_coord);
    for (const int axis : {0, 1}) {
        const std::optional<Wrap>& outer = guest.outer_wrap.at(axis);
        if (outer && (stage.reaches_along(axis) || (uses_place && outer != Wrap::clamp))) return std::nullopt;
    }
    return guest;
}

}  // namespace weft
