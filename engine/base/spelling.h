#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace weft {

std::string ascii_lower(std::string_view text);

/// Returns a name in lower case with no separators, so that "clearColor" and "clear_color" are the same.
std::string plain_word(std::string_view name);

/// Returns whether a word is in a list that has spaces between its words.
bool is_listed(std::string_view word, std::string_view list);

/// Returns the candidate that `word` is most likely a misspelling of, if any is close. It never takes the name of one
/// transform for that of another.
std::optional<std::string> closest_spelling(std::string_view word, std::span<const std::string> candidates);

/// Returns a count with its noun, such as "1 number" or "3 numbers".
std::string counted(std::size_t count, std::string_view noun);

/// Returns a list such as "'a', 'b' or 'c'", which is cut short if it is long.
std::string quoted_list(std::span<const std::string> words, std::string_view conjunction = "or");

/// Returns a hint for a name that is not among `candidates`: "did you mean 'x'?", or else what they are.
std::string suggestion(std::string_view word, std::span<const std::string> candidates);

}  // namespace weft
