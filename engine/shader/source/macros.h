#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "shader/source/tokens.h"

namespace weft::glsl {

/// Throws a mistake of preprocessing.
[[noreturn]] void fail(const Token& token, std::string message, std::string hint = {});

/// Macros holds the macros in force, and expands them. Mistakes are thrown as Failures.
class Macros {
public:
    explicit Macros(TokenStore& store) : store_(store) {}

    /// Takes what follows `#define`, which is not empty.
    void define(TokenSpan definition);
    /// Defines a macro with no parameters, in the place of any other of its name.
    void set(const Token& name, Tokens body);
    void undefine(std::string_view name) { macros_.erase(name); }
    bool is_defined(std::string_view name) const;

    /// What a macro's body gives is blamed on the place that calls it; its arguments keep their own places.
    Tokens expand(TokenSpan tokens);

private:
    struct Macro {
        Token name;
        bool takes_arguments = false;
        std::unordered_map<std::string_view, std::size_t> parameters;
        Tokens body;
        bool expanding = false;
    };
    struct Item {
        Token token;
        /// It named a macro within that macro's own expansion, so it is never expanded.
        bool spent = false;
        /// If this is set, the item is no token, but marks the end of that macro's expansion.
        Macro* ends = nullptr;
    };
    using Items = std::vector<Item>;

    Items expand(Items items, int depth);
    Macro* macro_called(Item& item, Items& pending);
    std::vector<Items> take_arguments(const Macro& macro, const Token& call, Items& pending);
    Items substitute(const Macro& macro, const Token& call, const std::vector<Items>& arguments, int depth);
    Token paste(const Token& left, const Token& right, const Token& call);
    void spend(const Token& token);

    TokenStore& store_;
    std::unordered_map<std::string_view, Macro> macros_;
    std::size_t tokens_spent_ = 0;
    std::size_t bytes_spent_ = 0;
};

/// Evaluates what follows an `#if` or `#elif`. As in C, a name that is no macro is 0, save
/// for `true`, which a graph's `defines` may give.
bool evaluate_condition(const Token& directive, TokenSpan expression, Macros& macros);

/// Returns the value of an expression, if it is made only of integers, their operators and `constants`.
std::optional<int> evaluate_integer(TokenSpan expression, const std::unordered_map<std::string_view, int>& constants);

}  // namespace weft::glsl
