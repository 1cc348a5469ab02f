#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace weft {

std::string ascii_lower(std::string_view text);

/// Returns the candidate that `word` is most likely a misspelling of, if any is close.
std::optional<std::string> closest_spelling(std::string_view word, std::span<const std::string> candidates);

/// Returns a count with its noun, such as "1 number" or "3 numbers".
std::string counted(std::size_t count, std::string_view noun);

/// Returns a list such as "'a', 'b' or 'c'", which is cut short if it is long.
std::string quoted_list(std::span<const std::string> words, std::string_view conjunction = "or");

/// Returns a hint for a name that is not among `candidates`: "did you mean 'x'?", or else what they are.
std::string suggestion(std::string_view word, std::span<const std::string> candidates);

}  // namespace weft
