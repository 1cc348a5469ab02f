#pragma once

#include "gl/resources/gpu_resource.h"

namespace weft::opengl {

/// Reads back an image that is not multisampled, as Executor::read describes.
Image read_back(StateCache& state, const GpuImage& source);

}  // namespace weft::opengl
