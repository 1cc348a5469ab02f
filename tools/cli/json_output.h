#pragma once

#include <span>
#include <string>

#include <weft/diagnostic.h>
#include <weft/plan_summary.h>

/// The machine-readable output of docs/cli.md.
namespace weft::cli {

struct Timings;

std::string to_json(std::span<const Diagnostic> diagnostics);
std::string to_json(const PlanSummary& plan);
std::string to_json(const Timings& timings);

}  // namespace weft::cli
