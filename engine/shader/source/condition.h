#pragma once

#include <optional>
#include <string_view>
#include <unordered_map>

#include "shader/source/macros.h"
#include "shader/source/tokens.h"

namespace weft::glsl {

/// Evaluates what follows an `#if` or `#elif`. As in C, a name that is no macro is 0, save
/// for `true`, which a graph's `defines` may give.
bool evaluate_condition(const Token& directive, TokenSpan expression, Macros& macros);

/// Returns the value of an expression, if it is made only of integers, their operators and `constants`.
std::optional<int> evaluate_integer(TokenSpan expression, const std::unordered_map<std::string_view, int>& constants);

}  // namespace weft::glsl
