#include "optimize/optimize.h"

#include "optimize/cull.h"
#include "plan/slots.h"

namespace weft {

struct Optimizer::Cache {};

Optimizer::Optimizer() : cache_(std::make_unique<Cache>()) {}

Optimizer::~Optimizer() = default;

Plan Optimizer::optimize(Plan plan, const OptimizerOptions& /*options*/) {
    cull(plan);
    assign_slots(plan, Sharing::across_attachments);
    return plan;
}

}  // namespace weft
