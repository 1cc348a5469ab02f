#include <algorithm>
#include <array>
#include <vector>

#include <fmt/core.h>

#include "base/spelling.h"
#include "shader/messages/explain.h"
#include "shader/source/declarations.h"
#include "shader/source/tokens.h"

namespace weft::glsl {
namespace {

constexpr std::size_t npos = std::string_view::npos;

/// A Phrase replaces a message that starts a certain way. {0} is its token, and {1} on are the things that it quotes.
struct Phrase {
    std::string_view starts;
    std::string_view says;
};

constexpr std::array phrases{
    Phrase{"cannot convert from", "cannot convert '{1}' to '{2}'"},
    Phrase{"wrong operand types", "cannot apply '{0}' to '{2}' and '{3}'"},
    Phrase{"wrong operand type ", "cannot apply '{0}' to a value of this type"},
    Phrase{"must be qualified as flat", "an input of type '{0}' must be 'flat'"},
    Phrase{"global const initializers must be constant", "a global constant's value must be a constant expression"},
    Phrase{"not allowed when generating SPIR-V", "Weft does not support '{0}'"},
    Phrase{"redefinition", "'{0}' is already declared"},
    Phrase{"function already has a body", "function '{0}' is already defined"},
    Phrase{"Reserved word", "'{0}' is a reserved word"},
    Phrase{"no such field in structure", "there is no member called '{0}'"},
    Phrase{"vector swizzle selection out of range", "'.{0}' names a component that this vector does not have"},
    Phrase{"unknown swizzle selection", "a vector has no component '.{0}'"},
    Phrase{"scalar swizzle", "a scalar has no components to select"},
    Phrase{"not enough data provided for construction", "this constructor is given too few components"},
    Phrase{"too many arguments", "this constructor is given too many components"},
    Phrase{"boolean expression expected", "a condition must be a bool"},
    Phrase{"type does not match, or is not convertible to, the function's return type",
           "this value does not have the function's return type"},
    Phrase{"type conversion on return values",
           "before GLSL 4.20, a returned value must have the function's return type"},
};

/// " temp 3-element array of 2-component vector of int" is "ivec2[3]". Text that is no type is kept.
std::string type_name(std::string_view text) {
    if (const std::size_t members = text.find('{'); members != npos) {
        return text.substr(0, members).ends_with("block") ? "block" : "struct";
    }
    const std::vector<std::string> words = split_words(text);
    if (words.size() < 2 && !text.starts_with(' ')) return std::string(text);
    std::string shape;
    std::string arrays;
    for (std::size_t i = 1; i < words.size(); ++i) {
        const std::string& size = words[i - 1];
        if (words[i] == "vector") shape = "vec" + size.substr(0, 1);
        if (words[i] == "matrix") shape = "mat" + (size[0] == size.back() ? size.substr(0, 1) : ascii_lower(size));
        if (words[i] == "array") arrays += fmt::format("[{}]", size.substr(0, size.find_first_not_of("0123456789")));
    }
    const auto scalar = std::ranges::find_if(words, is_built_in_type);
    if (scalar == words.end()) return std::string(text);
    if (shape.empty()) return *scalar + arrays;
    return (*scalar == "float" ? "" : scalar->substr(0, 1)) + shape + arrays;
}

/// Splits text at its apostrophes, so that the parts at odd indices are those that were quoted.
std::vector<std::string> split_at_quotes(std::string_view text) {
    std::vector<std::string> parts(1);
    for (std::size_t i = 0; i < text.size(); ++i) {
        const bool in_word = i > 0 && text[i - 1] == 'n' && text.substr(i + 1).starts_with("t ");  // "can't"
        if (text[i] == '\'' && !in_word) {
            parts.emplace_back();
        } else {
            parts.back() += text[i];
        }
    }
    return parts;
}

std::string single_spaced(std::string_view text) {
    std::string result;
    for (const std::string& word : split_words(text)) result += (result.empty() ? "" : " ") + word;
    while (result.ends_with('.') || result.ends_with(':')) result.pop_back();
    if (result.size() > 1 && result[1] >= 'a') result[0] = ascii_lower(result)[0];
    return result;
}

}  // namespace

std::string reword(std::string_view message) {
    std::string_view token;
    if (const std::size_t end = message.find("' :"); message.starts_with('\'') && end != npos) {
        token = message.substr(1, end - 1);
        message.remove_prefix(end + 3);
    } else if (const std::size_t stage = message.find("stage: "); message.starts_with("Linking") && stage != npos) {
        message.remove_prefix(message.find(' ', stage));
    }
    message.remove_prefix(std::min(message.find_first_not_of(' '), message.size()));

    if (message.starts_with("l-value required")) {
        const std::size_t why = message.find('(');
        return why == npos ? "this cannot be assigned to"
                           : single_spaced(message.substr(why + 1, message.rfind(')') - why - 1));
    }
    std::vector<std::string> parts = split_at_quotes(message);
    std::string whole;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (i % 2 == 1) parts[i] = type_name(parts[i]);
        whole += (i > 0 ? "'" : "") + parts[i];
    }
    parts.resize(std::max<std::size_t>(parts.size(), 6));
    for (const Phrase& phrase : phrases) {
        if (!message.starts_with(phrase.starts) && token != phrase.starts) continue;
        return fmt::format(fmt::runtime(phrase.says), token, parts[1], parts[3], parts[5]);
    }
    return token.empty() ? single_spaced(whole) : fmt::format("'{}': {}", token, single_spaced(whole));
}

}  // namespace weft::glsl
