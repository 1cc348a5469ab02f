#pragma once

#include <array>
#include <cstdint>
#include <limits>

#include "shader/spirv/module.h"

/// This is interval arithmetic on what is known of a shader's values, for following its loops without running it.
namespace weft::glsl::control {

/// A Range is the least and the most that a number can be. False is 0, and true is 1.
struct Range {
    double low = -std::numeric_limits<double>::infinity();
    double high = std::numeric_limits<double>::infinity();

    static Range exactly(double number) { return {number, number}; }
    bool is_exact() const { return low == high; }
    bool is_false() const { return low == 0 && high == 0; }
    bool is_true() const { return low > 0; }
};

/// An Estimate is a scalar or a vector, with where it came from. By default nothing is known of it.
struct Estimate {
    std::array<Range, 4> components;
    bool from_uniform = false;
    /// It comes from a variable that a loop steps, so the driver's compiler does not see a constant.
    bool from_counter = false;
    /// It comes from `&&` or `||`, so part of it may be constant even if it is `from_uniform`.
    bool is_compound = false;
    /// This is when the latest variable that it was made from was stored, on the clock of the walk.
    std::uint32_t stored_at = 0;
    /// For a condition, these say whether a counter that reaches its bound would make it false, and true. Each is
    /// the `stored_at` of that counter, or 0.
    std::array<std::uint32_t, 2> bounded_by{};

    /// Notes that it was made from `other`.
    void inherit(const Estimate& other);
    /// Widens it to hold `other` too.
    void include(const Estimate& other);
};

/// Returns `a && b` if `decisive` is false, and `a || b` if it is true.
Estimate combine_conditions(const Estimate& a, const Estimate& b, bool decisive);

/// Returns how many components a type has, if it is a scalar or a vector, or else 0.
int width_of(const Module& module, Word type);

/// Returns whether `estimate` understands an instruction.
bool can_estimate(const Module& module, const Instruction& instruction);
/// Returns whether its result can have bounds even if nothing is known of an operand, as that of `min` does.
bool bounds_its_operands(const Instruction& instruction);

/// Returns the result of such an instruction, given the values of all ids.
Estimate estimate(const Module& module, const Instruction& instruction, const std::vector<Estimate>& values);

}  // namespace weft::glsl::control
