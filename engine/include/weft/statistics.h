#pragma once

// A Renderer counts its work in each frame, and can time each step. `RendererOptions::timing` turns the timing on.

#include <cstddef>
#include <vector>

namespace weft {

enum class StepTiming {
    none,        ///< Steps are not timed.
    background,  ///< Steps are timed by queries that never stall, whose results come some frames later.
    blocking     ///< The renderer waits for each step to finish, which suits a benchmark.
};

/// RunStatistics say what drawing one frame took.
struct RunStatistics {
    std::size_t draw_calls = 0;
    std::size_t steps_run = 0;  ///< Steps that were skipped because nothing had changed are not counted.
    /// This holds the latest known time of each of the plan's steps, in milliseconds. It is empty if timing is off.
    std::vector<double> step_ms;
};

}  // namespace weft
