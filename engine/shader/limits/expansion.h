#pragma once

#include "shader/shader.h"

namespace weft {

/// Throws a Failure if a shader, once its calls are inlined, is too large for any driver.
///
/// Drivers inline every call, so a few lines in which each function calls the one before twice can take all memory.
void require_bounded_expansion(const Shader& shader);

/// Throws a Failure if llvmpipe would take gigabytes or minutes to compile a shader.
///
/// It makes straight-line code even of an array that is indexed by a variable, and its time grows with the square of
/// that code. So each instruction is weighted by how much of such code it becomes.
void require_compilable_by_llvmpipe(const Shader& shader);

}  // namespace weft
