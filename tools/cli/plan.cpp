#include "cli/commands.h"
#include "cli/json_output.h"
#include "cli/plan_text.h"
#include "cli/report.h"

namespace weft::cli {

void PlanCommand::run() const {
    const PlanSummary plan = require(require(Pipeline::load(graph, settings())).plan(frame(0)));
    emit(json ? to_json(plan) : dot ? to_dot(plan) : to_text(plan));
}

}  // namespace weft::cli
