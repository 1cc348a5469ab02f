#pragma once

#include <cstddef>
#include <vector>

#include "shader/source/declarations.h"

namespace weft::glsl {

/// One variable may have this many elements, counting those of the arrays and structs inside it.
inline constexpr std::size_t most_elements = 65'536;

/// Throws a Failure at an array or struct that is too large. glslang copies and compares them element by element, and
/// each can be made of several of the one before, so a few lines could keep it busy for ever.
void check_aggregates(TokenSpan tokens, const std::vector<Declaration>& declarations);

}  // namespace weft::glsl
