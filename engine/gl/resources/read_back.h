#pragma once

#include "gl/resources/surface.h"

namespace weft::opengl {

/// A surface that is not multisampled, as Executor::read describes.
Image read_back(StateCache& state, const Surface& surface);

}  // namespace weft::opengl
