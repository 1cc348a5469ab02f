#pragma once

#include <cstddef>
#include <vector>

#include "base/diagnostics.h"
#include "shader/shader.h"
#include "shader/source/declarations.h"
#include "shader/source/tokens.h"

/// A few lines of GLSL can crash a compiler, or keep it busy for hours. These checks refuse such a shader first, by the
/// limits of docs/shaders.md. Those in `glsl` read its tokens before glslang does, and the rest read its SPIR-V.
namespace weft::glsl {

/// Reports what glslang should not be shown: code on which it would crash, or run out of stack, memory or time,
/// characters that it explains badly, and features of Vulkan's GLSL that it takes but drivers do not.
void screen(TokenSpan tokens, Diagnostics& diagnostics);

/// One variable may have this many elements, counting those of the arrays and structs inside it.
inline constexpr std::size_t most_elements = 65'536;

/// Throws a Failure at an array or struct that is too large. glslang copies and compares them element by element, and
/// each can be made of several of the one before, so a few lines could keep it busy for ever.
void check_aggregates(TokenSpan tokens, const std::vector<Declaration>& declarations);

}  // namespace weft::glsl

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

/// Throws a Failure if a shader's branches nest deeper than llvmpipe can follow, once its calls are inlined.
///
/// llvmpipe keeps a stack of 80 masks. Past it, Mesa 22 ignores the conditions and so draws wrong pixels, and Mesa 25
/// crashes, which is why this cannot be found with a probe. The text need not look deep: Mesa puts whatever follows
/// `if (…) return`, `if (…) continue` or a `case` that ends in a jump into the `else` of that branch.
void require_shallow_branches(const Shader& shader);

}  // namespace weft
