#pragma once

#include "gl/device.h"
#include "optimize/driver.h"

namespace weft::opengl {

DriverTraits probe_traits(Device& device);

/// Finds `half_rounding` and `arithmetic` by drawing, which costs a shader's compilation.
DriverTraits measure_rounding(Device& device);

}  // namespace weft::opengl
