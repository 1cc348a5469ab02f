#include <map>

#include <fmt/core.h>

#include "shader/rewrite/rewrite.h"
#include "shader/source/declarations.h"

namespace weft::glsl {
namespace {

constexpr std::string_view zero_globals = "weft_zero_globals";

bool is_numeric(std::string_view type) {
    return is_one_of(type, "bool int uint float") ||
           (is_built_in_type(type) && (type.find("vec") <= 1 || type.starts_with("mat")));
}

/// A Declarator is a variable or member as it is declared. GLSL ES has no arrays of arrays.
struct Declarator {
    std::string_view name;
    std::string_view type;
    bool is_array = false;
    bool has_initialiser = false;
};

/// Knows a shader's variables and structs, and writes the statements that set them to zero.
class Zeroer {
public:
    explicit Zeroer(TokenSpan tokens) {
        for (const Declaration& declaration : find_declarations(tokens)) {
            if (declaration.kind == DeclarationKind::structure) members_[declaration.name].clear();
            if (declaration.kind != DeclarationKind::variable) continue;
            const std::size_t next = declaration.token + 1;
            const bool sized_by_name = token_at(tokens, next) == "[";
            const bool sized_by_type = token_at(tokens, declaration.token - 1) == "]" ||
                                       (token_at(tokens, declaration.token - 1) == "," && list_has_array_type_);
            list_has_array_type_ = sized_by_type;
            const Declarator variable{
                declaration.name, declaration.type, sized_by_name || sized_by_type,
                token_at(tokens, sized_by_name ? closing_bracket(tokens, next) + 1 : next) == "="};
            if (!declaration.owner.empty()) members_[declaration.owner].push_back(variable);
            if (declaration.owner.empty() && !variable.has_initialiser) unset_.emplace(declaration.token, variable);
        }
    }

    /// Gives the variable that is declared, with no initialiser, by the token at that index.
    const Declarator* unset_variable(std::size_t token) const {
        const auto found = unset_.find(token);
        return found == unset_.end() ? nullptr : &found->second;
    }

    std::string statements(const Declarator& variable, const std::string& path, int depth = 0) const {
        // A struct can hide one of the same name, and so seem to hold itself.
        constexpr int deepest = 16;
        if (depth > deepest) return "";
        if (variable.is_array) {
            const std::string index = fmt::format("weft_i{}", depth);
            return fmt::format("for (int {0} = 0; {0} < {1}.length(); ++{0}) {{ {2}}} ", index, path,
                               statements({.type = variable.type}, fmt::format("{}[{}]", path, index), depth + 1));
        }
        if (is_numeric(variable.type)) return fmt::format("{} = {}(0); ", path, variable.type);
        std::string text;
        const auto members = members_.find(variable.type);
        if (members == members_.end()) return text;
        for (const Declarator& member : members->second) {
            // Structs that each hold two of the one before would otherwise take all memory here.
            if (text.size() < most_tokens)
                text += statements(member, fmt::format("{}.{}", path, member.name), depth + 1);
        }
        return text;
    }

private:
    std::map<std::size_t, Declarator> unset_;
    std::map<std::string_view, std::vector<Declarator>> members_;
    bool list_has_array_type_ = false;
};

}  // namespace

void zero_variables(Tokens& tokens, TokenStore& store) {
    const Zeroer zeroer(tokens);
    Tokens result;
    const auto insert = [&](std::string text, Token cause) {
        cause.starts_line = false;
        store.append(std::move(text), cause, result);
        enforce_limit(result.size(), most_tokens, "tokens once its arrays and structs are set to zero", cause);
    };
    int braces = 0;
    int parentheses = 0;
    std::string_view qualifier;  // This is that of the declaration or parameter that is being read.
    // A scalar, vector or matrix gets an initialiser. The rest get statements, which wait here for their places.
    std::string after_declaration;
    std::string at_start_of_body;
    std::string for_globals;
    std::optional<std::size_t> start_of_main;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const Token& token = tokens[i];
        result.push_back(token);
        braces += (token == "{") - (token == "}");
        parentheses += (token == "(") - (token == ")");
        const bool in_parameters = braces == 0 && parentheses > 0;
        if (is_one_of(token.text, "in out inout uniform const shared buffer")) qualifier = token.text;

        if (token == ";" || token == "{") {
            qualifier = {};
            if (parentheses == 0) insert(token == "{" ? at_start_of_body : after_declaration, token);
            at_start_of_body.clear();
            after_declaration.clear();
            const bool opens_main =
                token == "{" && braces == 1 && (token_at(tokens, i - 3) == "main" || token_at(tokens, i - 4) == "main");
            if (opens_main) start_of_main = result.size();
        } else if (token == "," && in_parameters) {
            qualifier = {};
        } else if (const Declarator* variable = zeroer.unset_variable(i)) {
            const std::string name(variable->name);
            if (in_parameters) {
                if (qualifier == "out") at_start_of_body += zeroer.statements(*variable, name);
            } else if (qualifier.empty() && is_numeric(variable->type) && !variable->is_array) {
                insert(fmt::format("= {}(0)", variable->type), token);
            } else if (qualifier.empty()) {
                (braces == 0 ? for_globals : after_declaration) += zeroer.statements(*variable, name);
            }
        }
    }
    if (start_of_main && !for_globals.empty()) {
        // A global may be declared after `main`, so the function that sets them comes last.
        const Token cause = result[*start_of_main - 1];
        const auto insert_at = [&](std::size_t place, std::string text) {
            const Tokens made = store.generate(std::move(text), cause);
            result.insert(result.begin() + static_cast<std::ptrdiff_t>(place), made.begin(), made.end());
        };
        insert_at(*start_of_main, fmt::format("{}();", zero_globals));
        insert_at(0, fmt::format("void {}();", zero_globals));
        insert(fmt::format("void {}() {{ {}}}", zero_globals, for_globals), cause);
    }
    tokens = std::move(result);
}

}  // namespace weft::glsl
