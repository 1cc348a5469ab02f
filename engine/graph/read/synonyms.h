#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace weft::syntax {

/// Returns the key or word of the format, among `candidates`, that an author most likely meant. Newcomers seldom
/// misspell: they write what another tool calls the thing, such as "shader" for "fragment" or "GL_LEQUAL" for
/// "less_equal". So this tries synonyms first, and then spelling.
std::optional<std::string> meant_word(std::string_view written, std::span<const std::string> candidates);

}  // namespace weft::syntax
