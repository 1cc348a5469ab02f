#pragma once

#include <set>
#include <vector>

#include "shader/spirv/module.h"

namespace weft::ir {

/// VariableUse finds what a shader's functions do to their variables, without running them.
class VariableUse {
public:
    explicit VariableUse(const glsl::Module& module);

    /// Tells whether a pointer leads into a variable that is assigned in more than one place. The driver may then not
    /// know its value even where the lifter does.
    bool is_reassigned(glsl::Word pointer) const { return stores_[roots_[pointer]] > 1; }

    /// Tells whether an expression reads a variable and also changes it, as `glow + map(p)` does if `map` adds to
    /// `glow`. glslang reads the variable before the call and Mesa after it, so the SPIR-V is not what the driver runs.
    bool has_unsequenced_change() const { return has_unsequenced_change_; }

    /// Tells whether an instruction ends a sum or product of four or more plain terms, as in `a + b + c + d`. Mesa 22
    /// regroups such a run, or not, according to which variables the text has.
    bool ends_long_run(glsl::Word result) const { return long_runs_.contains(result); }

private:
    void find_long_runs(const glsl::Module& module);

    /// For each pointer, this gives the variable or parameter that it leads into.
    std::vector<glsl::Word> roots_;
    std::vector<int> stores_;
    std::set<glsl::Word> long_runs_;
    bool has_unsequenced_change_ = false;
};

}  // namespace weft::ir
