#pragma once

#include <limits>
#include <memory>

#include "optimize/driver.h"
#include "plan/plan.h"

namespace weft {

struct OptimizerOptions {
    DriverTraits driver;
    /// How many frames the plan is likely to draw. Work that so few frames cannot win back is left undone.
    double expected_frames = std::numeric_limits<double>::infinity();
    /// Whether steps whose inputs held still will be skipped. If not, nothing is pinned for them.
    bool reuse = true;
};

/// Turns plans into faster ones that give the same image. It remembers its work on shaders, so a plan that is much
/// like an earlier one is quick to optimise.
class Optimizer {
public:
    Optimizer();
    ~Optimizer();

    /// Takes a lowered plan. The result has its slots assigned.
    Plan optimize(Plan plan, const OptimizerOptions& options);

private:
    struct Cache;
    std::unique_ptr<Cache> cache_;
};

}  // namespace weft
