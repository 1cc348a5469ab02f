#pragma once

#include "gl/context/capabilities.h"
#include "plan/plan.h"

namespace weft::opengl {

/// Returns what messages call a step: its first pass, or else what it writes.
PassLabel label_of(const Plan& plan, const Step& step);

/// Throws if a step needs more than the driver has.
void check_driver_limits(const Plan& plan, const Step& step, const Capabilities& capabilities);

/// Throws if the driver would hang, crash or draw wrong pixels on a shader. Call it once for each new shader.
void check_compiler_limits(const Shader& shader, const Capabilities& capabilities);

}  // namespace weft::opengl
