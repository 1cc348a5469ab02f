#pragma once

#include <optional>
#include <string_view>

namespace weft {

/// Returns the text without the spaces, tabs and no-break spaces at its ends.
std::string_view trimmed(std::string_view text);

/// Parses a finite number as programs write it, such as "-1.5e3", with nothing after it.
std::optional<double> plain_number(std::string_view text);
/// Parses the same kind of number, given whether '.' or ',' is the decimal mark.
std::optional<double> plain_number(std::string_view text, char decimal_mark);

/// Parses a number as spreadsheets show it, such as "1 234,5" or "50%".
std::optional<double> spreadsheet_number(std::string_view text, char decimal_mark);

}  // namespace weft
