#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace weft {

std::string ascii_lower(std::string_view text);

/// The candidate that `word` is most likely a misspelling of, if any is close.
std::optional<std::string> closest_spelling(std::string_view word, std::span<const std::string> candidates);

/// "'a', 'b' or 'c'", cut short if the list is long.
std::string quoted_list(std::span<const std::string> words, std::string_view conjunction = "or");

/// A hint for a name that is not among `candidates`: "did you mean 'x'?", or else what they are.
std::string suggestion(std::string_view word, std::span<const std::string> candidates);

}  // namespace weft
