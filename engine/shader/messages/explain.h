#pragma once

#include <span>

#include "base/diagnostics.h"
#include "shader/messages/token_log.h"

namespace weft::glsl {

/// Reports each of the author's mistakes once, without the errors that follow from it. It always reports something.
void explain_errors(std::span<const TokenError> errors, const Unit& unit, Diagnostics& diagnostics);

}  // namespace weft::glsl
