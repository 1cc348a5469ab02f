#include "shader/source/tokens.h"

#include <algorithm>
#include <charconv>
#include <iterator>
#include <utility>

#include <fmt/core.h>

#include "base/codes.h"
#include "shader/codes.h"

namespace weft::glsl {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }

MappedText join_continued_lines(MappedText text) {
    const std::string& bytes = text.text();
    MappedText joined;
    std::size_t start = 0;
    for (std::size_t at = bytes.find('\\'); at != std::string::npos; at = bytes.find('\\', at + 1)) {
        if (bytes[at + 1] != '\n' && bytes[at + 1] != '\r') continue;
        joined.append(text, start, at - start);
        start = at + (bytes.compare(at + 1, 2, "\r\n") == 0 ? 3 : 2);
    }
    if (start == 0) return text;
    joined.append(text, start);
    return joined;
}

std::size_t number_length(std::string_view text) {
    const bool hexadecimal = text.starts_with("0x") || text.starts_with("0X");
    std::size_t length = 1;
    for (; length < text.size(); ++length) {
        const char c = text[length];
        const bool after_exponent = !hexadecimal && (text[length - 1] == 'e' || text[length - 1] == 'E');
        if (!is_digit(c) && !is_letter(c) && c != '.' && !(after_exponent && (c == '+' || c == '-'))) break;
    }
    return length;
}

std::size_t operator_length(std::string_view text) {
    if (text.starts_with("<<=") || text.starts_with(">>=")) return 3;
    if (text.size() < 2) return 1;
    const auto starts_with_any = [&](std::string_view set) { return set.find(text[0]) != std::string_view::npos; };
    const bool pair =
        text[1] == '=' ? starts_with_any("+-*/%<>=!&|^") : text[1] == text[0] && starts_with_any("+-<>&|^#");
    return pair ? 2 : 1;
}

Token first_token(std::string_view text) {
    const auto token = [&](TokenKind kind, std::size_t length) {
        return Token{.text = text.substr(0, length), .kind = kind};
    };
    const auto run = [&](auto belongs) {
        return std::find_if_not(text.begin() + 1, text.end(), belongs) - text.begin();
    };
    const char first = text[0];
    if (is_letter(first)) return token(TokenKind::identifier, run(is_word_character));
    if (is_digit(first) || (first == '.' && text.size() > 1 && is_digit(text[1]))) {
        return token(TokenKind::number, number_length(text));
    }
    if (std::string_view("()[]{}.,;:?~+-*/%<>=!&|^#").find(first) != std::string_view::npos) {
        return token(TokenKind::punctuation, operator_length(text));
    }
    if (first == '"') {
        const std::size_t end = text.find_first_of("\"\r\n", 1);
        if (end != std::string_view::npos && text[end] == '"') return token(TokenKind::string, end + 1);
    }
    return token(TokenKind::stray, run([](char c) { return (c & 0xC0) == 0x80; }));
}

/// Returns the length of the comment or space that starts `text`. Code pasted from web pages has no-break spaces.
std::size_t blank_length(std::string_view text) {
    if (text[0] == ' ' || (text[0] >= '\t' && text[0] <= '\r')) return 1;
    if (text.starts_with("//")) return std::min(text.find_first_of("\r\n"), text.size());
    if (text.starts_with("/*")) {
        const std::size_t end = text.find("*/", 2);
        return end == std::string_view::npos ? end : end + 2;
    }
    if (text.starts_with("\xC2\xA0")) return 2;
    return text.starts_with("\xEF\xBB\xBF") ? 3 : 0;
}

Tokens split(std::string_view text, const MappedText* source) {
    Tokens tokens;
    bool starts_line = true;
    std::size_t line_start = 0;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t blank = blank_length(text.substr(at));
        if (blank == std::string_view::npos) {
            throw Failure(code::glsl, source ? source->origin(at) : Location{}, "this comment is never closed",
                          "end it with '*/'");
        }
        if (text[at] == '\n' || text[at] == '\r') {
            starts_line = true;
            line_start = at + 1;
        }
        at += blank;
        if (blank > 0) continue;

        Token& token = tokens.emplace_back(first_token(text.substr(at)));
        token.source = source;
        token.offset = at;
        token.starts_line = std::exchange(starts_line, false);
        token.indent = token.starts_line ? std::min<std::size_t>(at - line_start, 40) : 0;
        at += token.text.size();
        enforce_limit(tokens.size(), most_tokens, "tokens", token);
    }
    return tokens;
}

}  // namespace

Token Token::standing_for(const Token& cause) const {
    Token token = *this;
    token.source = cause.source;
    token.offset = cause.offset;
    token.generated = true;
    return token;
}

Tokens TokenStore::scan(MappedText text) {
    const MappedText& source = sources_.emplace_back(join_continued_lines(std::move(text)));
    Tokens tokens = split(source.text(), &source);
    constexpr std::size_t bytes_a_step = 32;  // Comments take time too.
    count_steps(tokens.size() + source.text().size() / bytes_a_step);
    return tokens;
}

Tokens TokenStore::generate(std::string text, const Token& cause) {
    Tokens tokens = split(generated_.emplace_back(std::move(text)), nullptr);
    for (Token& token : tokens) token = token.standing_for(cause);
    if (!tokens.empty()) {
        tokens[0].starts_line = cause.starts_line;
        tokens[0].indent = cause.indent;
    }
    return tokens;
}

void TokenStore::append(std::string text, const Token& cause, Tokens& tokens) {
    std::ranges::copy(generate(std::move(text), cause), std::back_inserter(tokens));
}

void enforce_limit(std::size_t count, std::size_t limit, std::string_view what, const Token& token,
                   std::string_view hint) {
    if (count <= limit) return;
    throw Failure(code::limit, token.at(), fmt::format("the shader passes the limit of {} {}", limit, what),
                  std::string(hint));
}

bool is_word_character(char c) { return is_letter(c) || is_digit(c); }

const Token& token_at(TokenSpan tokens, std::size_t index) {
    static const Token none;
    return index < tokens.size() ? tokens[index] : none;
}

std::size_t closing_bracket(TokenSpan tokens, std::size_t open) {
    int depth = 0;
    for (std::size_t i = open; i < tokens.size(); ++i) {
        if (tokens[i] == "(" || tokens[i] == "[" || tokens[i] == "{") ++depth;
        if ((tokens[i] == ")" || tokens[i] == "]" || tokens[i] == "}") && --depth == 0) return i;
    }
    return tokens.size();
}

std::optional<std::uint32_t> integer_value(const Token& token) {
    std::string_view digits = token.text;
    if (digits.ends_with('u') || digits.ends_with('U')) digits.remove_suffix(1);
    int base = digits.starts_with('0') ? 8 : 10;
    if (digits.starts_with("0x") || digits.starts_with("0X")) {
        digits.remove_prefix(2);
        base = 16;
    }
    std::uint32_t value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value, base);
    if (error != std::errc() || end != digits.data() + digits.size()) return std::nullopt;
    return value;
}

bool is_one_of(std::string_view word, std::string_view list) {
    if (word.empty()) return false;
    for (std::size_t at = list.find(word); at != std::string_view::npos; at = list.find(word, at + 1)) {
        const std::size_t end = at + word.size();
        if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) return true;
    }
    return false;
}

std::vector<std::string> split_words(std::string_view list) {
    std::vector<std::string> words;
    for (std::size_t at = 0; (at = list.find_first_not_of(' ', at)) != std::string_view::npos;) {
        at += words.emplace_back(list.substr(at, list.find(' ', at) - at)).size();
    }
    return words;
}

std::string spelling(TokenSpan tokens) {
    std::string text;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (i > 0 && !tokens[i - 1].touches(tokens[i])) text += ' ';
        text += tokens[i].text;
    }
    return text;
}

void run_after_main(std::string_view statements, std::string_view new_name, Tokens& tokens, TokenStore& store) {
    std::optional<Token> main;
    for (Token& token : tokens) {
        if (token != "main") continue;
        main = token;
        token = store.generate(std::string(new_name), token)[0];
    }
    if (!main) return;
    main->starts_line = true;
    store.append(fmt::format("void main() {{ {}(); {} }}", new_name, statements), *main, tokens);
}

void print(TokenSpan tokens, MappedText& text) {
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const Token& token = tokens[i];
        if (i > 0 && token.starts_line) {
            text.append_generated("\n" + std::string(token.indent, ' '), token.at());
        } else if (i > 0 && !tokens[i - 1].touches(token)) {
            text.append_generated(" ", token.at());
        }
        if (token.generated) {
            text.append_generated(token.text, token.at());
        } else {
            text.append(*token.source, token.offset, token.text.size());
        }
    }
    if (!tokens.empty()) text.append_generated("\n", tokens.back().at());
}

}  // namespace weft::glsl
