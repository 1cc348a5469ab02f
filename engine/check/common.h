#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "graph/program.h"

/// What many rules need: words for messages, and what can be known of a graph without evaluating it.
namespace weft {

/// "vertex shader".
std::string_view describe(Stage stage);
/// "blur.frag:12".
std::string describe(const Location& at);
/// "1 number", "3 numbers".
std::string counted(std::size_t count, std::string_view noun);

/// The key of a pass that names a stage.
std::string_view key_of(Stage stage);

/// Whether those keys were read as the author meant them, so that a rule about them repeats no earlier error.
bool is_sound(const Node& node, std::initializer_list<std::string_view> keys);

/// The numbers of a value that has no expression in it.
std::optional<std::vector<double>> literal(const Value& value);
bool is_literally(const Value& value, const std::vector<double>& numbers);

/// Whether a stage of a pass's program is the vertex shader that the engine supplies.
bool is_default(const Shader& shader, const Pass& pass);

}  // namespace weft
