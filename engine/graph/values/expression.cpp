#include "graph/values/expression.h"

#include <algorithm>
#include <charconv>

#include <fmt/core.h>

#include "base/limits.h"
#include "base/spelling.h"
#include "graph/codes.h"

namespace weft {
namespace {

struct Operator {
    std::string_view symbol;
    int precedence;
};

// A symbol comes before any that it starts with.
constexpr Operator binary_operators[] = {{"||", 1}, {"&&", 2}, {"==", 3}, {"!=", 3}, {"<=", 4}, {">=", 4},
                                         {"<", 4},  {">", 4},  {"+", 5},  {"-", 5},  {"*", 6},  {"/", 6}};

constexpr std::string_view spaces = " \t\r\n";

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool starts_name(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || (c & 0x80) != 0; }
bool continues_name(char c) { return starts_name(c) || is_digit(c) || c == '.'; }

/// Returns what authors mean by a symbol of another language.
std::string hint_for(char symbol) {
    switch (symbol) {
        case '=': return "to compare, write '=='";
        case '^':
        case '*': return "for a power, write pow(x, y)";
        case '%': return "for a remainder, write mod(x, y)";
        case '&': return "did you mean '&&'?";
        case '|': return "did you mean '||'?";
        case ',': return R"(a vector is a JSON list, such as ["time", 1])";
        case '[': return "name a component as in 'tint.x'";
        case '\'': return "test an enum as in 'effect.sepia'";
        default: return "";
    }
}

class Parser {
public:
    Parser(std::string_view text, const NameLookup& look_up) : text_(text), look_up_(look_up) {}

    Value parse() {
        conditional();
        if (peek() != '\0' || cursor_ < text_.size()) unexpected("an operator");
        return std::move(value_);
    }

private:
    void conditional() {
        // Each level of nesting is a few frames of the stack.
        if (++depth_ > limits::nesting) {
            throw ExpressionError{
                code::limit, cursor_,
                fmt::format("this expression is nested deeper than the limit of {}", limits::nesting)};
        }
        binary(1);
        std::size_t branches = 0;
        for (; accept('?'); ++branches) {
            conditional();
            expect(':');
            binary(1);
        }
        value_.terms.insert(value_.terms.end(), branches, &function_of(Intrinsic::select));
        --depth_;
    }

    void binary(int least_precedence) {
        unary();
        while (const Operator* next = peek_operator()) {
            if (next->precedence < least_precedence) return;
            cursor_ += next->symbol.size();
            binary(next->precedence + 1);
            value_.terms.emplace_back(find_function(next->symbol, 2));
        }
    }

    void unary() {
        std::vector<Term> prefixes;
        for (; peek() == '-' || peek() == '!' || peek() == '+'; ++cursor_) {
            if (peek() != '+') prefixes.emplace_back(find_function(text_.substr(cursor_, 1), 1));
        }
        if (accept('(')) {
            conditional();
            expect(')');
        } else if (starts_name(peek())) {
            name_or_call();
        } else {
            number();
        }
        value_.terms.insert(value_.terms.end(), prefixes.rbegin(), prefixes.rend());
    }

    void number() {
        double number = 0;
        const auto [end, error] = std::from_chars(text_.data() + cursor_, text_.data() + text_.size(), number);
        if (error == std::errc::result_out_of_range) fail(cursor_, "this number is out of range");
        if (error != std::errc{}) unexpected("a number, a name or '('");
        cursor_ = end - text_.data();
        value_.terms.emplace_back(number);
    }

    void name_or_call() {
        const std::size_t start = cursor_;
        while (cursor_ < text_.size() && continues_name(text_[cursor_])) ++cursor_;
        const std::string_view name = text_.substr(start, cursor_ - start);
        if (accept('(')) return call(name, start);

        Value named;
        try {
            named = look_up_(name);
        } catch (ExpressionError& error) {
            error.offset = start;
            throw;
        }
        const bool stands_alone = start == text_.find_first_not_of(spaces) && cursor_ == text_.size();
        if (named.size > 1 && !stands_alone) {
            fail(start, fmt::format("'{}' is a vector, and arithmetic needs one number", name),
                 fmt::format("use a component, such as '{}.x'", name));
        }
        value_.terms.insert(value_.terms.end(), named.terms.begin(), named.terms.end());
        value_.size = named.size;
    }

    void call(std::string_view name, std::size_t start) {
        const auto functions = value_functions();
        const auto namesake = std::ranges::find(functions, name, &Function::name);
        if (namesake == functions.end()) {
            std::vector<std::string> names;
            for (const Function& function : functions) {
                if (starts_name(function.name.front())) names.emplace_back(function.name);
            }
            const bool is_vector = name.starts_with("vec");
            fail(start, fmt::format("there is no function '{}'", name),
                 is_vector ? hint_for(',') : suggestion(name, names));
        }
        int arguments = 0;
        if (peek() != ')') {
            do {
                conditional();
                ++arguments;
            } while (accept(','));
        }
        expect(')');
        const Function* function = find_function(name, arguments);
        if (!function) {
            fail(start, fmt::format("'{}' takes {} argument{}, not {}", name, namesake->arguments,
                                    namesake->arguments == 1 ? "" : "s", arguments));
        }
        value_.terms.emplace_back(function);
    }

    /// Returns the next character that is not a space, or 0 at the end.
    char peek() {
        cursor_ = std::min(text_.find_first_not_of(spaces, cursor_), text_.size());
        return cursor_ < text_.size() ? text_[cursor_] : '\0';
    }

    const Operator* peek_operator() {
        peek();
        for (const Operator& candidate : binary_operators) {
            if (text_.substr(cursor_).starts_with(candidate.symbol)) return &candidate;
        }
        return nullptr;
    }

    bool accept(char symbol) {
        if (peek() != symbol) return false;
        ++cursor_;
        return true;
    }

    void expect(char symbol) {
        if (!accept(symbol)) unexpected(fmt::format("'{}'", symbol));
    }

    [[noreturn]] void unexpected(std::string_view wanted) {
        const char symbol = peek();
        if (cursor_ == text_.size()) fail(cursor_, fmt::format("expected {}, but the expression ends", wanted));
        std::size_t end = cursor_ + 1;
        while (continues_name(symbol) && end < text_.size() && continues_name(text_[end])) ++end;
        fail(cursor_, fmt::format("expected {}, not '{}'", wanted, text_.substr(cursor_, end - cursor_)),
             hint_for(symbol));
    }

    [[noreturn]] static void fail(std::size_t offset, std::string message, std::string hint = {}) {
        throw ExpressionError{code::bad_expression, offset, std::move(message), std::move(hint)};
    }

    std::string_view text_;
    const NameLookup& look_up_;
    std::size_t cursor_ = 0;
    int depth_ = 0;
    Value value_{.size = 1};
};

}  // namespace

Value parse_expression(std::string_view text, const NameLookup& look_up) { return Parser(text, look_up).parse(); }

}  // namespace weft
