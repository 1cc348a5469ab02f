#pragma once

#include "shader/compile.h"
#include "shader/source/macros.h"
#include "shader/source/version.h"

namespace weft::glsl {

/// Defines `__VERSION__`, `GL_ES` and the like, as a compiler for the author's own version would.
void define_version_macros(GlslVersion version, Macros& macros, TokenStore& store);

/// Makes a macro of an entry of a graph's `defines`. Its value is only ever tokens, so it cannot hold a directive.
void add_define(const Define& define, Macros& macros, TokenStore& store, Diagnostics& diagnostics);

}  // namespace weft::glsl
