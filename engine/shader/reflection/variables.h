#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shader/reflection/usage.h"
#include "shader/shader.h"
#include "shader/source/declarations.h"
#include "shader/spirv/module.h"

namespace weft::glsl {

/// A Leaf is a variable of a stage's interface, or a part of one.
struct Leaf {
    std::string path;  ///< This follows the variable's own name, as "[2].color" does.
    const Instruction* type = nullptr;
    const Declaration* declaration = nullptr;  ///< This declares the member, or else the variable.
    Uses uses;
    Word initialiser = 0;
    std::optional<Word> built_in;
    std::optional<Word> location;
    Interpolation interpolation = Interpolation::smooth;
    bool patch = false;
    Location at;
};

/// A Variable is a uniform, input or output, taken apart until each leaf is a plain type, or a single sampler or image.
/// A storage block is one leaf.
struct Variable {
    Word id = 0;
    spv::StorageClass storage = spv::StorageClassPrivate;
    std::string name;   ///< This is empty for a block with no instance name.
    std::string block;  ///< This is the block's name, if it is a block.
    bool is_storage_block = false;
    Location at;
    std::vector<Leaf> leaves;
};

/// Returns a stage's interface, in declared order. Throws a Failure if it is too large.
std::vector<Variable> find_variables(Stage stage, const Module& module, const Usage& usage, TokenSpan tokens,
                                     const std::vector<Declaration>& declarations);

/// These describe the images and blocks that a shader can write to. They fill in all but what every ShaderVariable has.
ImageUniform describe_image(const Module& module, const Variable& variable, const Instruction& type);
StorageBlock describe_block(const Module& module, const Variable& variable);

}  // namespace weft::glsl
