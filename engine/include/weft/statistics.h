#pragma once

#include <cstddef>
#include <vector>

namespace weft {

enum class StepTiming {
    none,
    background,  ///< Timer queries that never stall; their results come some frames later.
    blocking     ///< Waits for each step, for a benchmark.
};

/// What drawing one frame took.
struct RunStatistics {
    std::size_t draw_calls = 0;
    std::size_t steps_run = 0;
    /// The latest time known for each step of the plan; empty without timing.
    std::vector<double> step_ms;
};

}  // namespace weft
