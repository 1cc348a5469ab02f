#pragma once

#include "shader/macros.h"
#include "shader/tokens.h"

namespace weft::glsl {

/// Evaluates what follows an `#if` or `#elif`. As in C, a name that is no macro is 0.
bool evaluate_condition(const Token& directive, TokenSpan expression, Macros& macros);

}  // namespace weft::glsl
