#pragma once

#include <map>
#include <set>
#include <span>
#include <vector>

#include "shader/spirv/module.h"

namespace weft::glsl {

/// An AccessPath has the indices from a variable down to one of its parts. `any_index` is one that is not constant.
using AccessPath = std::vector<Word>;
inline constexpr Word any_index = ~Word{0};

/// Uses says which parts of a variable, or of a part of it, the code refers to.
class Uses {
public:
    Uses() = default;
    explicit Uses(const std::set<AccessPath>& paths) : paths_(paths.begin(), paths.end()) {}

    bool any() const { return !paths_.empty(); }
    /// Returns the uses of a member or element; with `any_index`, those of all elements together.
    Uses part(Word index) const;

private:
    std::vector<std::span<const Word>> paths_;
};

/// Finds the parts of variables that the code reads, and the outputs that it writes. It follows structs and arrays
/// through copies and calls, so passing a light to a function uses only the members that the function reads.
class Usage {
public:
    explicit Usage(const Module& module);

    Uses of(Word variable) const;

private:
    std::map<Word, std::set<AccessPath>> needed_;
};

}  // namespace weft::glsl
