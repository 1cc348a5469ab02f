#pragma once

#include <span>
#include <string_view>

namespace weft {

/// A pure function of numbers: an operator, a function that values may call, or matrix arithmetic.
struct Function {
    std::string_view name;
    int arguments = 1;
    int results = 1;
    /// `out` may be `in`.
    void (*apply)(const double* in, double* out) = nullptr;
};

/// The operators, by their symbols, and the functions of docs/format.md.
std::span<const Function> value_functions();

/// Null if none of that name takes that many arguments.
const Function* find_function(std::string_view name, int arguments);

}  // namespace weft
