#pragma once

#include <string>
#include <vector>

#include <weft/plan_summary.h>

namespace weft::cli {

/// What `weft bench` measured. The times are medians.
struct Timings {
    std::string renderer;
    double frame_ms = 0;
    std::size_t draw_calls = 0;
    PlanSummary plan;
    std::vector<double> step_ms;  ///< For each of the plan's steps.
};

}  // namespace weft::cli
