#pragma once

#include <string>
#include <string_view>

// Names from users' files end up in messages, where an escape sequence or a line break could forge output or take
// control of the terminal. Pass such text through `printable` before showing it. `to_text` does so for a Diagnostic.
namespace weft {

/// Makes text from a user's file or command line safe to show as one line on a terminal. Each control character,
/// line break and change of writing direction becomes a space, and each byte that is not UTF-8 becomes U+FFFD.
std::string printable(std::string_view text);

}  // namespace weft
