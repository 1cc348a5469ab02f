#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace weft {

/// An Intrinsic is a function that the engine itself calls or simplifies, whatever its spelling in a graph.
enum class Intrinsic {
    add,
    multiply,
    divide,
    less_equal,
    equal,
    not_equal,
    logical_not,
    logical_and,
    logical_or,
    select,
    floor,
    ceil,
    min,
    max
};

/// A Function is a pure function of numbers: an operator, a function that values may call, or matrix arithmetic.
struct Function {
    std::string_view name;
    int arguments = 1;
    int results = 1;
    /// `out` may be `in`.
    void (*apply)(const double* in, double* out) = nullptr;
    std::optional<Intrinsic> intrinsic;
};

/// Returns the operators, by their symbols, and the functions of docs/format.md.
std::span<const Function> value_functions();

/// Returns null if none of that name takes that many arguments.
const Function* find_function(std::string_view name, int arguments);
const Function& function_of(Intrinsic intrinsic);

}  // namespace weft
