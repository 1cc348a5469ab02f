#pragma once

#include <set>

#include "shader/source/tokens.h"

namespace weft::ir {

/// Works out the sums and products of constants in a shader's text twice: in doubles as glslang does, and in floats as
/// a driver does. Gives the sizes of glslang's results that are not the driver's, such as 0.1 for `0.3 * (1.0 / 3.0)`.
/// It ignores scopes and what stands before an expression, so it may find too many.
std::set<float> disputed_constants(glsl::TokenSpan tokens);

/// Gives the value of a token that is a number.
double value_of(const glsl::Token& number);

}  // namespace weft::ir
