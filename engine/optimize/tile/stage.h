#pragma once

#include <optional>
#include <vector>

#include "optimize/kernel/footprint.h"
#include "optimize/workspace.h"

namespace weft {

/// Tells whether a step is one that might run as a compute shader: the driver has them, and it is a full-screen step
/// with enough pixels to repay one.
bool may_leave_raster(const Workspace& workspace, const Step& step);

/// Tells whether such a step has so many pixels that even one photo may wait for a tiled shader to compile.
bool repays_tiling_once(const Workspace& workspace, const Step& step);

/// Tells whether a kernel needs nothing that only the rasteriser gives: varyings and derivatives.
bool needs_no_rasteriser(const ir::Kernel& kernel, const ir::Footprint& footprint);

/// Gives a step that leaves the same in its targets, but whose shader does any blending, masking and `discard`, and so
/// writes every pixel. It gives nothing if the error budget does not allow that.
std::optional<Step> overwriting_form(const Workspace& workspace, const Step& step);

/// A TileStage is a full-screen step whose kernel could be part of a tiled shader.
class TileStage {
public:
    static std::optional<TileStage> of(const Workspace& workspace, const Step& step);

    const Step& step() const { return step_; }
    const Render& render() const { return std::get<Render>(step_.work); }
    const Fragment& fragment() const { return *render().calls[0].fragment; }
    const ir::Kernel& kernel() const { return fragment().kernel(); }
    const ir::Footprint& footprint() const { return footprint_; }

    const SamplerBinding& sampler_of(ir::Ref read) const;
    /// Gives what lies past the edge for one of its taps, along an axis.
    Wrap wrap_of(ir::Ref read, int axis) const;
    /// Tells whether any tap is off the pixel along that axis.
    bool reaches_along(int axis) const;
    /// Tells whether its step would be drawn for a lone photo, or in the viewer. Tiling it must then change no bit.
    bool is_for_long_jobs() const { return is_for_long_jobs_; }

private:
    TileStage(Step step, bool is_for_long_jobs)
        : step_(std::move(step)), footprint_(find_footprint(kernel())), is_for_long_jobs_(is_for_long_jobs) {}

    Step step_;
    ir::Footprint footprint_;
    bool is_for_long_jobs_;
};

/// A TileMember is a stage in a tiled shader. All but the first are guests, which one earlier member reads.
struct TileMember {
    const TileStage* stage = nullptr;
    /// If its results are wanted off the pixel along an axis, this says what lies past their edge there.
    std::array<std::optional<Wrap>, 2> outer_wrap;
    /// Its targets are this many times as wide and as high as the first member's.
    double scale = 1;
};
using TileMembers = std::vector<TileMember>;

/// Gives the number that a block's sides must be multiples of, for every block to start on a whole texel of each image.
int grain_of(const TileMembers& members);

/// Gives a stage as a guest of the member that reads it, unless that reads it by more than short taps, or the pixels at
/// the edges would come out wrong.
std::optional<TileMember> as_guest(const TileStage& stage, const TileMember& reader);

}  // namespace weft
