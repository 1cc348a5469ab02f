#include "graph/read/list_hints.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>
#include <vector>

#include <fmt/format.h>

#include "base/spelling.h"

namespace weft::syntax {
namespace {

using Numbers = std::vector<double>;

/// Reads "f80", "ff8800", or either with an alpha.
Numbers hex_color(std::string_view digits) {
    const std::size_t size = digits.size();
    const bool is_hex = digits.find_first_not_of("0123456789abcdef") == std::string_view::npos;
    if (!is_hex || (size != 3 && size != 4 && size != 6 && size != 8)) return {};
    const std::size_t step = size > 4 ? 2 : 1;
    Numbers color;
    for (std::size_t i = 0; i < size; i += step)
        color.push_back(std::stoi(std::string(digits.substr(i, step)), nullptr, 16) / (step == 2 ? 255.0 : 15.0));
    return color;
}

/// Reads numbers with separators between them. One with a '%' is a share of `full`, but for a fourth, which is alpha.
Numbers separated_numbers(std::string_view text, std::string_view separators, double full = 1) {
    Numbers numbers;
    for (std::size_t at = 0; (at = text.find_first_not_of(separators, at)) != std::string_view::npos;) {
        double number = 0;
        const auto [end, error] = std::from_chars(text.data() + at, text.data() + text.size(), number);
        if (error != std::errc{} || numbers.size() == 4) return {};
        at = end - text.data();
        if (text.substr(at).starts_with('%')) {
            number *= (numbers.size() == 3 ? 1 : full) / 100;
            ++at;
        }
        if (text.substr(at).starts_with("deg")) at += 3;
        numbers.push_back(number);
    }
    return numbers;
}

/// Takes a hue in degrees, a saturation and a lightness, in place, to red, green and blue.
void hsl_to_rgb(Numbers& color) {
    const double hue = color[0] / 360;
    const double lightness = color[2];
    const double chroma = color[1] * (1 - std::abs(2 * lightness - 1));
    for (int i = 0; i < 3; ++i) {
        const double sixths_away = 6 * std::abs(std::remainder(hue - i / 3.0, 1.0));
        color[i] = lightness + chroma * (0.5 - std::clamp(sixths_away - 1, 0.0, 1.0));
    }
}

Numbers called_numbers(std::string_view function, std::string_view arguments) {
    const bool is_rgb = is_listed(function, "rgb rgba");
    Numbers numbers = separated_numbers(arguments, ", /)", is_rgb ? 255 : 1);
    if (is_listed(function, "vec2 vec3 vec4 float2 float3 float4 color")) {
        if (numbers.size() == 1 && function != "color") numbers.assign(function.back() - '0', double{numbers[0]});
        return numbers;
    }
    if (numbers.size() < 3 || !(is_rgb || is_listed(function, "hsl hsla"))) return {};
    if (!is_rgb) hsl_to_rgb(numbers);
    for (int i = 0; is_rgb && i < 3; ++i) numbers[i] /= 255;
    return numbers;
}

Numbers numbers_in(std::string_view text) {
    // These are the commonest of CSS's names.
    static const std::map<std::string_view, std::string_view> names{
        {"black", "000"},   {"white", "fff"},     {"red", "f00"},       {"green", "008000"},    {"blue", "00f"},
        {"yellow", "ff0"},  {"cyan", "0ff"},      {"magenta", "f0f"},   {"orange", "ffa500"},   {"purple", "800080"},
        {"gray", "808080"}, {"grey", "808080"},   {"pink", "ffc0cb"},   {"brown", "a52a2a"},    {"lime", "0f0"},
        {"navy", "000080"}, {"teal", "008080"},   {"gold", "ffd700"},   {"silver", "c0c0c0"},   {"skyblue", "87ceeb"},
        {"aqua", "0ff"},    {"maroon", "800000"}, {"violet", "ee82ee"}, {"transparent", "0000"}};
    if (const auto name = names.find(text); name != names.end()) return hex_color(name->second);
    if (text.starts_with('#')) return hex_color(text.substr(1));
    if (text.starts_with("0x")) return hex_color(text.substr(2));
    if (const std::size_t open = text.find('('); open != std::string_view::npos)
        return called_numbers(text.substr(0, open), text.substr(open + 1));
    if (Numbers color = hex_color(text); text.size() >= 6 && !color.empty()) return color;
    return separated_numbers(text, ", x[]");
}

}  // namespace

std::optional<std::string> as_list(std::string_view text) {
    Numbers numbers = numbers_in(ascii_lower(text));
    if (numbers.size() < 2) return std::nullopt;
    for (double& number : numbers) number = std::round(number * 1000) / 1000;
    return fmt::format("[{:g}]", fmt::join(numbers, ", "));
}

}  // namespace weft::syntax
