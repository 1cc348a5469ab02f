#include <algorithm>
#include <array>
#include <cstdint>

#include <fmt/core.h>

#include "base/limits.h"
#include "shader/codes.h"
#include "shader/source/macros.h"

namespace weft::glsl {
namespace {

/// The operators are listed from the loosest to the tightest.
constexpr std::array<std::string_view, 10> binary_operators{"||",    "&&",        "|",     "^",   "&",
                                                            "== !=", "< > <= >=", "<< >>", "+ -", "* / %"};

/// Works in 64 bits on 32-bit operands, so nothing overflows.
std::int64_t apply(std::string_view op, std::int64_t a, std::int64_t b) {
    if (op == "||") return a != 0 || b != 0;
    if (op == "&&") return a != 0 && b != 0;
    if (op == "|") return a | b;
    if (op == "^") return a ^ b;
    if (op == "&") return a & b;
    if (op == "==") return a == b;
    if (op == "!=") return a != b;
    if (op == "<") return a < b;
    if (op == ">") return a > b;
    if (op == "<=") return a <= b;
    if (op == ">=") return a >= b;
    if (op == "<<") return a << (b & 31);
    if (op == ">>") return a >> (b & 31);
    if (op == "+") return a + b;
    if (op == "-") return a - b;
    if (op == "*") return a * b;
    if (b == 0) return 0;
    return op == "/" ? a / b : a % b;
}

using Constants = std::unordered_map<std::string_view, int>;

class Condition {
public:
    Condition(const Token& directive, TokenSpan tokens, const Constants& constants)
        : directive_(directive), tokens_(tokens), constants_(constants) {}

    std::int32_t evaluate() {
        const std::int32_t value = binary(0, 0, true);
        if (next_ < tokens_.size()) expected("an operator");
        return value;
    }

private:
    /// `live` is false on the side of `&&` or `||` that does not count.
    std::int32_t binary(std::size_t level, int depth, bool live) {
        if (level == binary_operators.size()) return unary(depth, live);
        std::int32_t left = binary(level + 1, depth, live);
        while (is_one_of(peek().text, binary_operators[level])) {
            const Token& op = tokens_[next_++];
            const bool decided = op == (left != 0 ? "||" : "&&");
            const std::int32_t right = binary(level + 1, depth, live && !decided);
            if (live && right == 0 && (op == "/" || op == "%")) fail(op, "division by zero");
            left = static_cast<std::int32_t>(apply(op.text, left, right));
        }
        return left;
    }

    std::int32_t unary(int depth, bool live) {
        const Token& token = peek();
        if (depth > limits::nesting) fail(directive_, fmt::format("nesting past the limit of {}", limits::nesting));
        if (!token.is_identifier() && token.kind != TokenKind::number && !is_one_of(token.text, "( + - ! ~")) {
            expected("a number");
        }
        ++next_;
        if (token.is_identifier()) return constants_.contains(token.text) ? constants_.at(token.text) : 0;
        if (token.kind == TokenKind::number) return integer(token);
        if (token == "(") {
            const std::int32_t value = binary(0, depth + 1, live);
            if (peek() != ")") expected("')'");
            ++next_;
            return value;
        }
        const std::int32_t value = unary(depth + 1, live);
        if (token == "!") return value == 0;
        return token == "~" ? ~value : static_cast<std::int32_t>(apply(token.text, 0, value));
    }

    std::int32_t integer(const Token& token) const {
        const auto value = integer_value(token);
        if (!value) fail(token, fmt::format("'{}' is not an integer", token.text));
        return static_cast<std::int32_t>(*value);
    }

    const Token& peek() const { return token_at(tokens_, next_); }

    [[noreturn]] void expected(std::string_view what) const {
        if (next_ >= tokens_.size()) fail(directive_, fmt::format("{} is missing", what));
        fail(peek(), fmt::format("expected {}, not '{}',", what, peek().text));
    }

    [[noreturn]] void fail(const Token& token, std::string_view problem) const {
        throw Failure(code::glsl_preprocessor, token.at(), fmt::format("{} in '#{}'", problem, directive_.text));
    }

    const Token& directive_;
    TokenSpan tokens_;
    const Constants& constants_;
    std::size_t next_ = 0;
};

Tokens resolve_defined(TokenSpan tokens, const Macros& macros) {
    Tokens resolved;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        Token& token = resolved.emplace_back(tokens[i]);
        if (token != "defined") continue;
        const bool bracketed = token_at(tokens, i + 1) == "(";
        const Token& name = token_at(tokens, i + (bracketed ? 2 : 1));
        i += bracketed ? 3 : 1;
        if (!name.is_identifier() || (bracketed && token_at(tokens, i) != ")")) {
            throw Failure(code::glsl_preprocessor, token.at(), "'defined' needs a macro's name", "write defined(NAME)");
        }
        token.text = macros.is_defined(name.text) ? "1" : "0";
        token.kind = TokenKind::number;
    }
    return resolved;
}

}  // namespace

bool evaluate_condition(const Token& directive, TokenSpan expression, Macros& macros) {
    const Tokens expanded = macros.expand(resolve_defined(expression, macros));
    return Condition(directive, resolve_defined(expanded, macros), {{"true", 1}}).evaluate() != 0;
}

std::optional<int> evaluate_integer(TokenSpan expression, const Constants& constants) {
    const auto is_unknown = [&](const Token& token) {
        return token.is_identifier() && !constants.contains(token.text);
    };
    if (expression.empty() || std::ranges::any_of(expression, is_unknown)) return std::nullopt;
    try {
        return Condition(expression[0], expression, constants).evaluate();
    } catch (const Failure&) {
        return std::nullopt;
    }
}

}  // namespace weft::glsl
