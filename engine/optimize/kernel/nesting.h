#pragma once

#include "optimize/kernel/kernel.h"

namespace weft::ir {

struct Region;

/// A Region lists the nodes that are computed together, in order. A Branch stands as its first select.
struct Region {
    Id<Region> parent;
    int level = 0;  ///< This many regions are around it.
    Refs statements;
    int cost = 0;  ///< It includes that of the regions inside.
};

/// A Branch holds the selects on one condition, and the work that only one side of them needs.
struct Branch {
    Refs selects;
    Id<Region> yes;
    Id<Region> no;
};

/// A Nesting is control flow for a kernel with no loops, in which each node is computed as seldom as can be.
struct Nesting {
    IdVector<Region> regions;
    Id<Region> before_discard;
    Id<Region> after_discard;
    std::map<Ref, Branch> branches;
};

Nesting nest(const Kernel& kernel);

}  // namespace weft::ir
