#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "shader/shader.h"
#include "shader/spirv/module.h"

namespace weft::glsl {

/// Returns the type, if it is a scalar, vector or matrix of core GLSL, or an array of them.
std::optional<GlslType> plain_type(const Module& module, const Instruction& type);

/// Returns what an array holds; any other type is itself.
const Instruction& element_type(const Module& module, const Instruction& type);

Word array_length(const Module& module, const Instruction& array);

/// Returns an OpTypeImage as GLSL spells it, where `noun` is "sampler" or "image".
std::string opaque_type_name(const Module& module, const Instruction& type, std::string_view noun);
/// Returns a sampler with the kind and type name of an OpTypeSampledImage.
Sampler describe_sampler(const Module& module, const Instruction& type);

/// These return the shape of an OpTypeImage, and the type of its channels.
SamplerKind opaque_kind(const Instruction& type);
ScalarType opaque_scalar(const Module& module, const Instruction& type);

}  // namespace weft::glsl
