#pragma once

#include <set>

#include "shader/source/declarations.h"

namespace weft::glsl {

/// Finds the calls that bear the name of one of the author's functions, but that none of them can take, whatever the
/// types. Returns the indices of their names.
///
/// An author who writes `float max(vec3 v) { return max(v.x, max(v.y, v.z)); }` means GLSL's own `max` in the inner
/// calls. The tokens show that if no function of the name that is declared before the call has that many parameters,
/// leaving out the one that holds the call, since GLSL has no recursion.
std::set<std::size_t> find_calls_of_built_ins(TokenSpan tokens, const std::vector<Declaration>& declarations);

}  // namespace weft::glsl
