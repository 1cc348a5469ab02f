#pragma once

#include "gl/device.h"
#include "optimize/driver.h"

namespace weft::opengl {

DriverTraits probe_traits(Device& device);

/// Finds out by drawing, which costs a shader's compilation.
Rounding measure_half_rounding(Device& device);

}  // namespace weft::opengl
