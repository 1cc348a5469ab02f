#pragma once

#include "optimize/driver/model.h"
#include "optimize/kernel/kernel.h"
#include "plan/step.h"

namespace weft {

/// Unrolling one loop may make this many nodes.
inline constexpr std::size_t unroll_limit = 2500;

/// Weighs the work that a change saves against the time that it takes to compile. Work on a pixel is counted in
/// additions.
///
/// Every plan is taken to draw the same number of frames. If the real number decided what is rewritten, a frame's last
/// bits would depend on how many others were drawn with it.
class CostModel {
public:
    explicit CostModel(const Prices& prices) : prices_(prices) {}

    const Prices& prices() const { return prices_; }

    /// Gives a kernel's work on one pixel. Reads are unfiltered unless `samplers` says otherwise.
    double work(const ir::Kernel& kernel, std::span<const SamplerBinding> samplers = {}) const;
    /// Gives what a step costs before its first pixel, spread over that many pixels.
    double overhead(double pixels) const { return prices_.step / prices_.addition / pixels; }

    /// Gives the time that less work on each pixel saves over the plan's life.
    double seconds_saved(double work, double pixels) const;
    /// Gives the time that the driver takes to compile code that does that much work.
    double seconds_to_compile(double work) const { return work * prices_.compile_addition; }

    /// Tells whether a kernel with its loops unrolled to that many nodes would win back the time to compile it.
    bool repays_unrolling(std::size_t nodes, double pixels) const;
    /// Gives how many nodes unrolling a loop may make if some pixels skip it.
    std::size_t skippable_unroll_limit() const;

private:
    Prices prices_;
};

}  // namespace weft
