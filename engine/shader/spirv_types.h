#pragma once

#include <optional>
#include <string>

#include "shader/module.h"
#include "shader/shader.h"

namespace weft::glsl {

/// The type, if it is a scalar, vector or matrix of core GLSL, or an array of them.
std::optional<GlslType> plain_type(const Module& module, const Instruction& type);

/// What an array holds; any other type is itself.
const Instruction& element_type(const Module& module, const Instruction& type);

Word array_length(const Module& module, const Instruction& array);

/// A sampler with the kind and type name of an OpTypeSampledImage.
Sampler describe_sampler(const Module& module, const Instruction& type);

}  // namespace weft::glsl
