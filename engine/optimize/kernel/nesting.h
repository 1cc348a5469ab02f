#pragma once

#include "optimize/kernel/kernel.h"

namespace weft::ir {

struct Scope;

/// The nodes that are computed together, in order. A Branch stands as its first select, and a Loop as its `loop` node.
struct Scope {
    Id<Scope> parent;
    int level = 0;       ///< How many scopes are around it.
    int loop_depth = 0;  ///< How many loops are.
    Refs statements;
    int cost = 0;  ///< With that of the scopes inside it.
};

/// Selects on one condition, and the work that only one side of them needs.
struct Branch {
    Refs selects;
    Id<Scope> yes;
    Id<Scope> no;
};

struct Loop {
    Refs carried;
    Refs results;
    /// What comes before each exit's test, then what comes after the last.
    std::vector<Id<Scope>> stretches;
    /// What only the results at each exit need.
    std::vector<Id<Scope>> exits;
};

/// Control flow for a kernel, in which each node is computed as seldom as can be.
struct Nesting {
    IdVector<Scope> scopes;
    Id<Scope> before_discard;
    Id<Scope> after_discard;
    std::map<Ref, Branch> branches;
    std::map<std::uint32_t, Loop> loops;  ///< By their numbers.
};

Nesting nest(const Kernel& kernel);

}  // namespace weft::ir
