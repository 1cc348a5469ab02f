#pragma once

#include "base/diagnostics.h"

namespace weft::code {

/// GLSL that does not compile.
inline constexpr DiagnosticCode glsl{"glsl"};
/// A malformed `#` line or macro call, or an `#error`.
inline constexpr DiagnosticCode glsl_preprocessor{"glsl-preprocessor"};
/// Valid GLSL that a graph has no way to serve.
inline constexpr DiagnosticCode glsl_unsupported{"glsl-unsupported"};
/// An entry of `defines` that cannot be a macro.
inline constexpr DiagnosticCode invalid_define{"invalid-define"};

}  // namespace weft::code
