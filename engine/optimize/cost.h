#pragma once

#include "optimize/kernel/kernel.h"
#include "optimize/optimize.h"

namespace weft {

/// Rough prices, good only for telling a clear win from a clear loss. Work on a pixel is counted in additions.
class CostModel {
public:
    explicit CostModel(const OptimizerOptions& options);

    /// Of reading one texel.
    double read() const { return prices_.read; }
    /// Of a step's covering a pixel and storing it, whatever its shader does.
    double pass() const { return prices_.pass; }
    /// Of loading a uniform, which a literal saves.
    double uniform() const { return prices_.uniform; }
    /// Of a kernel, reads included.
    double work(const ir::Kernel& kernel) const;

    /// What a step costs before its first pixel, spread over that many pixels.
    double overhead(double pixels) const { return prices_.step_seconds / prices_.addition_seconds / pixels; }
    /// The time that less work on each pixel saves over the plan's life.
    double seconds_saved(double work, double pixels) const;
    /// The time that the driver takes over one more program.
    double seconds_per_program() const { return prices_.program_seconds; }
    /// The time that it takes over code that does that much work.
    double seconds_to_compile(double work) const { return work * prices_.compile_seconds; }

    /// How many nodes unrolling one loop may make.
    std::size_t unroll_limit(double pixels) const;
    /// The same for a loop that some pixels skip.
    std::size_t skippable_unroll_limit(double pixels) const;

private:
    struct Prices {
        double read;
        double pass;
        double uniform;
        double addition_seconds;
        double step_seconds;
        double program_seconds;
        double compile_seconds;  ///< For each addition's worth of code.
    };
    Prices prices_;
    double frames_;
    bool software_;
};

}  // namespace weft
