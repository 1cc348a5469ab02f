#pragma once

#include <string>

#include <weft/plan_summary.h>

namespace weft::cli {

/// "cutoff + blur" for fused passes, or else what the step does.
std::string step_title(const PlanSummary::Step& step);
/// "16.5 MiB".
std::string memory_text(std::uint64_t bytes);

std::string to_text(const PlanSummary& plan);
std::string to_dot(const PlanSummary& plan);

}  // namespace weft::cli
