#include "weft/printable.h"

#include <algorithm>
#include <cwchar>
#include <locale>
#include <utility>

namespace weft {
namespace {

/// These are the characters that a terminal obeys rather than shows, as ranges that include both ends.
constexpr std::pair<char32_t, char32_t> control_characters[] = {
    {0x0000, 0x001F},  // C0, which has escape and the line breaks.
    {0x007F, 0x009F},  // Delete and C1.
    {0x061C, 0x061C},  // The Arabic letter mark.
    {0x200E, 0x200F},  // The left-to-right and right-to-left marks.
    {0x2028, 0x202E},  // Line and paragraph separators, and bidirectional embeddings and overrides.
    {0x2066, 0x2069},  // Bidirectional isolates.
};

bool is_control_character(char32_t character) {
    return std::ranges::any_of(
        control_characters, [&](const auto& range) { return character >= range.first && character <= range.second; });
}

}  // namespace

std::string printable(std::string_view text) {
    const auto& utf8 = std::use_facet<std::codecvt<char32_t, char8_t, std::mbstate_t>>(std::locale::classic());
    const std::u8string bytes(text.begin(), text.end());
    const char8_t* const end = bytes.data() + bytes.size();
    std::string shown;
    for (const char8_t *at = bytes.data(), *next = at; at != end; at = next) {
        std::mbstate_t state{};
        char32_t character = 0;
        char32_t* decoded_end = nullptr;
        utf8.in(state, at, end, next, &character, &character + 1, decoded_end);
        const bool is_surrogate = character >= 0xD800 && character <= 0xDFFF;
        if (decoded_end == &character || is_surrogate) {
            shown += "\uFFFD";
            next = at + 1;
        } else if (is_control_character(character)) {
            shown += ' ';
        } else {
            shown.append(at, next);
        }
    }
    return shown;
}

}  // namespace weft
