#pragma once

#include "optimize/storage.h"
#include "plan/step.h"

namespace weft {

/// How far the driver's blend unit can be from `blend`, for a target of that format.
double blend_error(const BlendMode& mode, Format format, const DriverTraits& driver);

/// Does in a kernel what the blend unit would. The result has yet to be stored.
ir::Color blend(Storage& storage, const RasterState& state, Format format, ir::Color source,
                const ir::Color& destination);

}  // namespace weft
