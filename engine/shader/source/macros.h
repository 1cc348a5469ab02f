#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "shader/source/tokens.h"

namespace weft::glsl {

/// Throws a mistake of preprocessing.
[[noreturn]] void fail(const Token& token, std::string message, std::string hint = {});

/// The macros in force, and their expansion. Mistakes are thrown as Failures.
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
        /// Not a token, but the end of this macro's expansion.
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

}  // namespace weft::glsl
