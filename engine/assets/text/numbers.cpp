#include "assets/text/numbers.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <string>

namespace weft {
namespace {

constexpr std::string_view no_break_space = "\u00A0";
constexpr std::string_view minus_sign = "\u2212";

bool take(std::string_view& text, std::string_view prefix) {
    if (!text.starts_with(prefix)) return false;
    text.remove_prefix(prefix.size());
    return true;
}

std::string_view take_digits(std::string_view& text) {
    const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
    const std::string_view digits(text.begin(), std::ranges::find_if_not(text, is_digit));
    text.remove_prefix(digits.size());
    return digits;
}

bool take_group_mark(std::string_view& text, char decimal_mark) {
    return take(text, decimal_mark == '.' ? "," : ".") || take(text, " ") || take(text, "'") ||
           take(text, no_break_space) || take(text, "\u202F") || take(text, "\u2019");
}

}  // namespace

std::string_view trimmed(std::string_view text) {
    for (std::size_t before = 0; before != text.size();) {
        before = text.size();
        for (const std::string_view space : {std::string_view(" "), std::string_view("\t"), no_break_space}) {
            take(text, space);
            if (text.ends_with(space)) text.remove_suffix(space.size());
        }
    }
    return text;
}

std::optional<double> plain_number(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) return std::nullopt;
    return value;
}

std::optional<double> plain_number(std::string_view text, char decimal_mark) {
    if (decimal_mark == '.') return plain_number(text);
    std::array<char, 64> respelled;
    if (text.size() > respelled.size()) return std::nullopt;
    std::ranges::transform(text, respelled.begin(), [](char c) { return c == ',' ? '.' : c == '.' ? ',' : c; });
    return plain_number({respelled.data(), text.size()});
}

std::optional<double> spreadsheet_number(std::string_view text, char decimal_mark) {
    text = trimmed(text);
    const bool percent = text.ends_with('%');
    if (percent) text = trimmed(text.substr(0, text.size() - 1));

    std::string plain;
    const bool bracketed = text.ends_with(')') && take(text, "(");  // Accounts show a negative number so.
    if (bracketed) text.remove_suffix(1);
    if (bracketed || take(text, "-") || take(text, minus_sign)) {
        plain += '-';
    } else if (take(text, "+")) {
        plain += '+';
    }
    const std::string_view leading = take_digits(text);
    plain += leading;
    const bool may_group = !leading.empty() && leading.size() <= 3 && leading[0] != '0';
    while (may_group && take_group_mark(text, decimal_mark)) {
        const std::string_view group = take_digits(text);
        if (group.size() != 3) return std::nullopt;
        plain += group;
    }
    if (take(text, {&decimal_mark, 1})) plain += '.';
    if (text.find('.') != std::string_view::npos) return std::nullopt;
    const std::optional<double> value = plain_number(plain += text);
    return value && percent ? *value / 100 : value;
}

}  // namespace weft
