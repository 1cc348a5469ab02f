#pragma once

#include "shader/reflection/variables.h"

/// These describe the images and blocks that a shader can write to. They fill in all but what every ShaderVariable has.
namespace weft::glsl {

ImageUniform describe_image(const Module& module, const Variable& variable, const Instruction& type);
StorageBlock describe_block(const Module& module, const Variable& variable);

}  // namespace weft::glsl
