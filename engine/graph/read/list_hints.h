#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace weft::syntax {

/// A graph writes colours and vectors as lists of numbers. This returns the list for one that is written as CSS, GLSL
/// or a command line would have it: "#ff8800", "rgb(255, 136, 0)", "orange", "vec2(1, 0)" or "800x600".
std::optional<std::string> as_list(std::string_view text);

}  // namespace weft::syntax
