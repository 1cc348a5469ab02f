#pragma once

#include <map>
#include <memory>
#include <stdexcept>
#include <vector>

#include "optimize/lift/literals.h"
#include "optimize/lift/variables.h"
#include "shader/shader.h"
#include "shader/spirv/module.h"

namespace weft::ir {

using glsl::Instruction;
using glsl::Word;

/// The shader does something that the optimiser does not follow. The message completes "it runs as written: ".
struct Unsupported : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct Block {
    Word label = 0;
    std::span<const Instruction> instructions;  ///< The last one leaves the block.
    /// If it heads a loop, this labels the block after the loop. The blocks in between are the loop's body.
    Word after_loop = 0;
};

struct Routine {
    Word result_type = 0;
    std::vector<Word> parameters;
    std::vector<Block> blocks;
    std::vector<const Instruction*> phis;
    int returns = 0;
};

/// A Part is a member or element of a struct, array, matrix or vector.
struct Part {
    Word type = 0;
    std::size_t offset = 0;  ///< This is counted in scalars.
};

/// A Listing is a shader's SPIR-V, indexed for running. Every value is a flat list of scalars, column by column.
class Listing {
public:
    explicit Listing(std::shared_ptr<const Shader> shader);

    const Shader& shader() const { return *shader_; }
    bool is_last_owner() const { return shader_.use_count() == 1; }
    const glsl::Module& module() const { return module_; }
    const VariableUse& variables() const { return variables_; }
    const Literals& literals() const { return literals_; }
    std::size_t id_count() const { return sizes_.size(); }

    const Routine& main() const { return routine(main_); }
    const Routine& routine(Word id) const { return routines_.at(id); }
    /// Returns a block's place in its routine.
    std::size_t place(Word label) const { return places_[label]; }
    const std::vector<const Instruction*>& globals() const { return globals_; }

    std::size_t scalar_count(Word type) const { return sizes_[type]; }
    /// Returns the scalar type of a type that has no struct in it.
    ScalarType scalar_type(Word type) const;
    bool is_composite(Word type) const;
    std::size_t part_count(Word type) const;
    Part part(Word type, std::size_t index) const;

    bool has_derivatives() const { return has_derivatives_; }
    /// It has a qualifier, such as `centroid` or `precise`, that generated GLSL would lose.
    bool has_rare_qualifiers() const { return has_rare_qualifiers_; }
    /// It changes what a built-in means, as `origin_upper_left` does.
    bool has_rare_modes() const { return has_rare_modes_; }

private:
    void note(const Instruction& instruction);
    std::size_t measure(const Instruction& type) const;

    std::shared_ptr<const Shader> shader_;
    glsl::Module module_;
    VariableUse variables_;
    Literals literals_;
    std::map<Word, Routine> routines_;
    std::vector<const Instruction*> globals_;
    std::vector<std::size_t> sizes_;
    std::vector<std::size_t> places_;
    Word main_ = 0;
    bool has_derivatives_ = false;
    bool has_rare_qualifiers_ = false;
    bool has_rare_modes_ = false;
};

/// Keeps each shader's Listing for as long as something else keeps the shader.
class ListingCache {
public:
    const Listing& get(const std::shared_ptr<const Shader>& shader);
    void sweep();

private:
    std::map<const Shader*, Listing> listings_;
};

}  // namespace weft::ir
