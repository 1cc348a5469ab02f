#pragma once

#include <span>
#include <string>
#include <vector>

#include <weft/diagnostic.h>
#include <weft/plan_summary.h>

/// These functions write the machine-readable output that docs/cli.md describes.
namespace weft::cli {

/// Timings holds what `weft bench` measured. The times are medians.
struct Timings {
    std::string renderer;
    double frame_ms = 0;
    std::size_t draw_calls = 0;
    PlanSummary plan;
    std::vector<double> step_ms;  ///< Each of the plan's steps has an entry.
};

std::string to_json(std::span<const Diagnostic> diagnostics);
std::string to_json(const PlanSummary& plan);
std::string to_json(const Timings& timings);

}  // namespace weft::cli
