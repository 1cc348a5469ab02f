#include "shader/rewrite/zeroing.h"

#include <map>

#include <fmt/core.h>

#include "shader/source/declarations.h"

namespace weft::glsl {
namespace {

/// The types of the variables that a constructor could zero, by the indices of their names.
std::map<std::size_t, std::string_view> uninitialised_variables(TokenSpan tokens) {
    std::map<std::size_t, std::string_view> types;
    for (const Declaration& declaration : find_declarations(tokens)) {
        const std::string_view type = declaration.type;
        const bool is_numeric = is_one_of(type, "bool int uint float") ||
                                (is_built_in_type(type) && (type.find("vec") <= 1 || type.starts_with("mat")));
        if (declaration.kind == DeclarationKind::variable && declaration.owner.empty() && is_numeric &&
            is_one_of(token_at(tokens, declaration.token + 1).text, "; , )")) {
            types.emplace(declaration.token, type);
        }
    }
    return types;
}

}  // namespace

void zero_variables(Tokens& tokens, TokenStore& store) {
    const auto types = uninitialised_variables(tokens);
    Tokens result;
    const auto insert = [&](std::string text, Token cause) {
        cause.starts_line = false;
        const Tokens made = store.generate(std::move(text), cause);
        result.insert(result.end(), made.begin(), made.end());
    };
    int braces = 0;
    int parentheses = 0;
    std::string_view qualifier;  // Of the declaration or parameter that is being read.
    std::string body_start;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const Token& token = result.emplace_back(tokens[i]);
        braces += (token == "{") - (token == "}");
        parentheses += (token == "(") - (token == ")");
        const bool in_parameters = braces == 0 && parentheses > 0;
        if (is_one_of(token.text, "in out inout uniform const shared buffer")) qualifier = token.text;
        // As in `float[2] pair;`.
        if (token == "[" && is_built_in_type(token_at(tokens, i - 1).text)) qualifier = token.text;

        if (token == ";" || token == "{") {
            qualifier = {};
            if (token == "{") insert(body_start, tokens[i]);
            body_start.clear();
        } else if (token == "," && in_parameters && qualifier == "out") {
            qualifier = {};
        } else if (const auto type = types.find(i); type != types.end()) {
            if (in_parameters && qualifier == "out")
                body_start += fmt::format("{} = {}(0); ", token.text, type->second);
            if (!in_parameters && qualifier.empty()) insert(fmt::format("= {}(0)", type->second), tokens[i]);
        }
    }
    tokens = std::move(result);
}

}  // namespace weft::glsl
