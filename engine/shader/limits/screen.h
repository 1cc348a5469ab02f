#pragma once

#include "base/diagnostics.h"
#include "shader/source/tokens.h"

namespace weft::glsl {

/// Reports what glslang should not be shown: code on which it would crash, or run out of stack, memory or time,
/// characters that it explains badly, and features of Vulkan's GLSL that it takes but drivers do not.
void screen(TokenSpan tokens, Diagnostics& diagnostics);

}  // namespace weft::glsl
