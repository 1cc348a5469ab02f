#pragma once

#include "optimize/kernel/code.h"

namespace weft::ir {

/// One way through a shader, so far.
struct State {
    /// Whether the pixel has been discarded, then the scalars of every variable.
    Refs memory;
    /// The conditions that all hold if this is the way taken.
    Refs path;
    /// Later states have higher ones.
    std::size_t departure = 0;

    Ref& discarded() { return memory[0]; }
};

/// Whether all the conditions hold.
Ref conjunction(Code& code, std::span<const Ref> conditions);

/// Joins ways of which at most one is taken. Each variable that they disagree on becomes a `select`.
State join(Code& code, std::vector<State> states);

}  // namespace weft::ir
