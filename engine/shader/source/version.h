#pragma once

#include <string_view>

#include "shader/source/tokens.h"

namespace weft::glsl {

/// A GlslVersion is what a `#version` line says. A shader without one is 1.10.
struct GlslVersion {
    int number = 110;
    bool es = false;
    bool compatibility = false;

    /// Returns the version of desktop core GLSL that the shader is compiled as.
    int core() const;
};

/// Reads what follows `#version`, or throws a Failure.
GlslVersion read_version(const Token& directive, TokenSpan rest);

/// Returns whether an extension adds nothing to GLSL 3.30 with `#include`. Drivers refuse many of these by name.
bool is_absorbed_extension(std::string_view name);

}  // namespace weft::glsl
