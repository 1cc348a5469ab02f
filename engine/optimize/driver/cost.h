#pragma once

#include "optimize/driver/model.h"
#include "optimize/kernel/kernel.h"
#include "plan/step.h"

namespace weft {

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

    /// Gives how many nodes unrolling one loop may make.
    std::size_t unroll_limit(double pixels) const;
    /// Gives the same for a loop that some pixels skip.
    std::size_t skippable_unroll_limit(double pixels) const;

private:
    Prices prices_;
};

}  // namespace weft
