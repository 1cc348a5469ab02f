#pragma once

#include <functional>
#include <vector>

#include "shader/spirv/control_flow.h"

namespace weft::glsl::control {

/// An IdSet is a flag for each id of a module.
using IdSet = std::vector<bool>;

/// Dependences finds which values can flow into which, in any order of the code. A variable stands for all that is
/// stored in it, a parameter for all its arguments, and a function for what it returns.
class Dependences {
public:
    Dependences(const Module& module, const ControlFlow& flow);

    using Test = std::function<bool(Word)>;
    /// Returns the ids that pass `is_seed`, and all that they flow into, up to but not including any that pass `stops`.
    IdSet affected_by(const Test& is_seed, const Test& stops = {}) const { return spread(users_, is_seed, stops); }
    /// Searches the other way, and returns the seeds, and all that they are made from.
    IdSet needed_by(const Test& is_seed, const Test& stops = {}) const { return spread(sources_, is_seed, stops); }

    std::size_t id_count() const { return sources_.size(); }

private:
    using Edges = std::vector<std::vector<Word>>;

    void add(const Construct& construct, Word function, const ControlFlow& flow);
    void link(Word from, Word to);
    static IdSet spread(const Edges& edges, const Test& is_seed, const Test& stops);

    const Module& module_;
    Edges sources_;
    Edges users_;
};

/// Returns the operands of an instruction that are values, and not literal numbers.
std::span<const Word> value_operands(const Instruction& instruction);

/// Returns whether an id is a variable of that storage class.
bool is_variable(const Module& module, Word id, spv::StorageClass storage);
/// Returns whether an id is a variable that only the running invocation sees, or a parameter.
bool is_own_variable(const Module& module, Word id);

}  // namespace weft::glsl::control
