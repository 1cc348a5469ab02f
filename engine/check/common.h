#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "graph/program.h"

/// This header has what many rules need: words for messages, and what can be known of a graph without evaluating it.
namespace weft::rules {

using weft::describe;
/// Returns a stage's name for a message, such as "vertex shader".
std::string_view describe(Stage stage);

/// Returns a count with its noun, such as "1 number" or "3 numbers".
std::string counted(std::size_t count, std::string_view noun);

/// Looking for a likely spelling visits every name, so it is skipped once there are many problems.
inline bool is_worth_searching(const Diagnostics& diagnostics) { return diagnostics.list().size() < 200; }

/// Returns whether those keys were read as the author meant them, so that a rule about them repeats no earlier error.
bool is_sound(const Node& node, std::initializer_list<std::string_view> keys);

/// Returns whether it is known if a pass is full-screen or has draws, even if some of those are wrong.
bool knows_coverage(const Pass& pass);

/// Returns the numbers of a value that has no expression in it.
std::optional<std::vector<double>> literal(const Value& value);
bool is_literally(const Value& value, const std::vector<double>& numbers);

/// Returns whether a stage of a pass's program is the vertex shader that the engine supplies.
bool is_default(const Shader& shader, const Pass& pass);

}  // namespace weft::rules
