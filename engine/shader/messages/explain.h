#pragma once

#include <span>

#include "base/diagnostics.h"
#include "shader/messages/token_log.h"

namespace weft::glsl {

/// glslang often follows one mistake with dozens of errors, in terms of its own internals. This reports each of the
/// author's mistakes once, in GLSL's terms and without the errors that follow from it. It always reports something.
void explain_errors(std::span<const TokenError> errors, const Unit& unit, Diagnostics& diagnostics);

}  // namespace weft::glsl
