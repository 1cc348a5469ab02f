#pragma once

#include "base/diagnostics.h"

namespace weft::code {

inline constexpr DiagnosticCode no_opengl{"no-opengl"};

}  // namespace weft::code
