#pragma once

#include "shader/source/tokens.h"

namespace weft::glsl {

/// Cuts each long `switch` into a row of short ones that do the same.
///
/// Mesa compiles a `switch` as a chain of `else if`, and llvmpipe cannot follow a long chain: see
/// shader/limits/nesting.h. The cuts are made only where no case falls through. The part with `default` goes last, and
/// runs if all others missed:
///
///     { int value = int(…), missed = 0;
///       switch (value) { case int(0): …; break; …  default: ++missed; }
///       if (missed == 1) switch (value) { case int(32): …  default: … } }
void split_long_switches(Tokens& tokens, TokenStore& store);

}  // namespace weft::glsl
