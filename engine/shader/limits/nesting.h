#pragma once

#include "shader/shader.h"

namespace weft {

/// Throws a Failure if a shader's branches nest deeper than llvmpipe can follow, once its calls are inlined.
///
/// llvmpipe keeps a stack of 80 masks. Past it, Mesa 22 ignores the conditions and so draws wrong pixels, and Mesa 25
/// crashes, which is why this cannot be found with a probe. The text need not look deep: Mesa puts whatever follows
/// `if (…) return`, `if (…) continue` or a `case` that ends in a jump into the `else` of that branch.
void require_shallow_branches(const Shader& shader);

}  // namespace weft
