#include "cli/json_output.h"

#include <nlohmann/json.hpp>

namespace weft::cli {
namespace {

using Json = nlohmann::ordered_json;

/// A file's name or a quoted line need not be UTF-8. Escaping all but ASCII keeps a name exact, and yet keeps its
/// control characters from a terminal.
std::string dump(const Json& json) { return json.dump(2, ' ', true, Json::error_handler_t::replace) + '\n'; }

Json version_names(const std::vector<std::size_t>& indices, const PlanSummary& plan) {
    Json names = Json::array();
    for (const std::size_t index : indices) names.push_back(plan.versions[index].name);
    return names;
}

}  // namespace

std::string to_json(std::span<const Diagnostic> diagnostics) {
    Json list = Json::array();
    for (const Diagnostic& diagnostic : diagnostics) {
        list.push_back({{"severity", diagnostic.severity == Severity::error ? "error" : "warning"},
                        {"code", diagnostic.code},
                        {"message", diagnostic.message},
                        {"hint", diagnostic.hint},
                        {"file", diagnostic.file},
                        {"line", diagnostic.line},
                        {"column", diagnostic.column}});
    }
    return dump({{"diagnostics", list}});
}

std::string to_json(const PlanSummary& plan) {
    Json steps = Json::array();
    for (const PlanSummary::Step& step : plan.steps) {
        if (step.passes.empty()) continue;
        steps.push_back({{"passes", step.passes},
                         {"reads", version_names(step.reads, plan)},
                         {"writes", version_names(step.writes, plan)}});
    }
    Json decisions = Json::array();
    for (const PlanSummary::Decision& decision : plan.decisions) {
        decisions.push_back({{"optimisation", decision.optimisation},
                             {"applied", decision.applied},
                             {"passes", decision.passes},
                             {"reason", decision.reason}});
    }
    return dump({{"steps", steps},
                 {"culled", plan.culled},
                 {"attachment_bytes", plan.attachment_bytes},
                 {"decisions", decisions}});
}

std::string to_json(const Timings& timings) {
    Json steps = Json::array();
    for (std::size_t i = 0; i < timings.plan.steps.size(); ++i) {
        const std::vector<std::string>& passes = timings.plan.steps[i].passes;
        if (!passes.empty()) steps.push_back({{"passes", passes}, {"ms", timings.step_ms[i]}});
    }
    return dump({{"renderer", timings.renderer},
                 {"frame_ms", timings.frame_ms},
                 {"folded_params", timings.plan.folded_params},
                 {"draw_calls", timings.draw_calls},
                 {"attachment_bytes", timings.plan.attachment_bytes},
                 {"steps", steps}});
}

}  // namespace weft::cli
