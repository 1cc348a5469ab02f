#pragma once

#include "base/diagnostics.h"

namespace weft::code {

/// The GLSL does not compile.
inline constexpr DiagnosticCode glsl{"glsl"};
/// A `#` line or macro call is malformed, or an `#error` was reached.
inline constexpr DiagnosticCode glsl_preprocessor{"glsl-preprocessor"};
/// The GLSL is valid, but a graph has no way to serve it.
inline constexpr DiagnosticCode glsl_unsupported{"glsl-unsupported"};
/// An entry of `defines` cannot be a macro.
inline constexpr DiagnosticCode invalid_define{"invalid-define"};

}  // namespace weft::code
