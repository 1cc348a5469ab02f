#pragma once

#include <string>
#include <string_view>

namespace weft {

/// Makes text from a user's file or command line safe to show as one line on a terminal. Each control character,
/// line break and change of writing direction becomes a space, and each byte that is not UTF-8 becomes U+FFFD.
std::string printable(std::string_view text);

}  // namespace weft
