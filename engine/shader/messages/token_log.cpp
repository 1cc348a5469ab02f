#include "shader/messages/token_log.h"

#include <fmt/core.h>

namespace weft::glsl {
namespace {

constexpr std::size_t most_errors = 500;

/// glslang often gives the place where a construct ends: go back to the token that it names.
std::size_t named_token(TokenSpan tokens, std::string_view name, std::size_t index) {
    const std::size_t begin = statement_around(tokens, index).begin;
    int depth = 0;
    for (std::size_t i = index + 1; i-- > begin;) {
        if (tokens[i] == ")") ++depth;
        if (tokens[i] == "(") --depth;
        if (depth <= 0 && tokens[i] == name) return i;
    }
    return index;
}

}  // namespace

MappedText header(const Unit& unit, int version) {
    MappedText text;
    text.append_generated(fmt::format("#version {} core\n", version), unit.start);
    for (const Directive& directive : unit.directives) text.append_generated(directive.text + '\n', directive.at);
    return text;
}

std::string token_per_line(const Unit& unit, int version) {
    std::string text = header(unit, version).text();
    for (const Token& token : unit.tokens) text.append(token.text) += '\n';
    return text;
}

std::vector<TokenError> read_token_log(std::string_view log, const Unit& unit) {
    const int first_line = 2 + static_cast<int>(unit.directives.size());
    std::vector<TokenError> errors;
    for (LogEntry& entry : read_compiler_log(log)) {
        if (errors.size() == most_errors) break;
        TokenError& error = errors.emplace_back(TokenError{std::move(entry)});
        if (error.line < first_line || unit.tokens.empty()) continue;
        const std::size_t index = error.line - first_line;
        error.index = index < unit.tokens.size() ? named_token(unit.tokens, error.token, index) : unit.tokens.size();
    }
    return errors;
}

Statement statement_around(TokenSpan tokens, std::size_t index) {
    const auto is_end = [&](std::size_t i) { return tokens[i] == ";" || tokens[i] == "{" || tokens[i] == "}"; };
    Statement statement{index, index};
    while (statement.begin > 0 && !is_end(statement.begin - 1)) --statement.begin;
    while (statement.end < tokens.size() && !is_end(statement.end)) ++statement.end;
    return statement;
}

}  // namespace weft::glsl
