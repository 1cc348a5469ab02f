#pragma once

#include "base/diagnostics.h"

namespace weft::code {

inline constexpr Code no_opengl{"no-opengl"};

}  // namespace weft::code
