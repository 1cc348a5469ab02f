#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "base/diagnostics.h"
#include "graph/values/value.h"

namespace weft {

/// An ExpressionError is a mistake in an expression, at a byte of its text.
struct ExpressionError {
    DiagnosticCode code;
    std::size_t offset = 0;
    std::string message;
    std::string hint;
};

/// Gives what a name such as "time" or "tint.x" stands for, or throws an ExpressionError at offset 0.
using NameLookup = std::function<Value(std::string_view name)>;

/// Parses an expression: one number, or else a vector's name alone. Throws an ExpressionError.
Value parse_expression(std::string_view text, const NameLookup& look_up);

}  // namespace weft
