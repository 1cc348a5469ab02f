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
    std::string path;  ///< What follows the variable's own name: "[2].color".
    const Instruction* type = nullptr;
    const Declaration* declaration = nullptr;  ///< Of the member that it is, or else of the variable.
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
    std::string name;   ///< Empty for a block with no instance name.
    std::string block;  ///< The block's name, if it is one.
    bool is_storage_block = false;
    Location at;
    std::vector<Leaf> leaves;
};

/// Returns a stage's interface, in declared order. Throws a Failure if it is too large.
std::vector<Variable> find_variables(Stage stage, const Module& module, const Usage& usage, TokenSpan tokens,
                                     const std::vector<Declaration>& declarations);

}  // namespace weft::glsl
