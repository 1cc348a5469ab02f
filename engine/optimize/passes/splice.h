#pragma once

#include "optimize/workspace.h"

namespace weft {

/// Steps that are to run as one, in order. The last is the one whose targets are written.
struct FusedStep {
    std::vector<const Step*> steps;
    /// The last one's blending, mask and `discard` are to be done in the shader too, as the others' are.
    bool replaces_targets = false;
};

/// Joins their kernels. Where one reads what another wrote, it gets that value as the format would have stored it.
Step splice(const Workspace& workspace, const FusedStep& fused);

}  // namespace weft
