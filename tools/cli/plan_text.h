#pragma once

#include <string>

#include <weft/plan_summary.h>

namespace weft::cli {

/// Returns a title such as "cutoff + blur" for fused passes, or says what a step with no pass does.
std::string step_title(const PlanSummary::Step& step);
/// Returns a size such as "16.5 MiB".
std::string memory_text(std::uint64_t bytes);

std::string to_text(const PlanSummary& plan);
std::string to_dot(const PlanSummary& plan);

}  // namespace weft::cli
