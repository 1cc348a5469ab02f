#include "optimize/lift/literals.h"

#include <algorithm>
#include <map>

#include "shader/source/tokens.h"

namespace weft::ir {
namespace {

using glsl::Token;
using glsl::TokenKind;
using glsl::TokenSpan;

constexpr std::string_view rounding_functions =
    "floor ceil trunc round roundEven fract mod step sign int ivec2 ivec3 ivec4 uint uvec2 uvec3 uvec4";
/// Drivers approximate these coarsely even where they work them out while compiling.
constexpr std::string_view coarse_functions = "asin acos atan sinh cosh tanh asinh acosh atanh";

/// Finds which expressions are constant, from the tokens alone. It ignores scopes, so it may find too many.
class ConstantExpressions {
public:
    explicit ConstantExpressions(TokenSpan tokens) : tokens_(tokens) {
        bool in_declaration = false;
        bool of_floats = false;
        for (std::size_t i = 0; i < tokens.size(); ++i) {
            if (tokens[i] == "const") of_floats = in_declaration = true;
            if (tokens[i] == ";" || tokens[i] == "{") in_declaration = false;
            if (glsl::token_at(tokens, i - 1) == "const" && glsl::is_one_of(tokens[i].text, "int uint bool")) {
                of_floats = false;
            }
            if (in_declaration && glsl::token_at(tokens, i + 1) == "=") is_float_[tokens[i].text] = of_floats;
        }
    }

    /// Tells whether the call whose name is at that index has constant arguments, and floats among them. If the
    /// arguments are plain numbers, it counts only if `even_plain`.
    bool is_call_on_floats(std::size_t name, bool even_plain) const {
        if (glsl::token_at(tokens_, name + 1) != "(") return false;
        bool has_float = false;
        bool computes = even_plain;
        for (std::size_t i = name + 2, depth = 1; i < tokens_.size() && depth > 0; ++i) {
            const Token& token = tokens_[i];
            if (token == "(") ++depth;
            if (token == ")") --depth;
            if (token.kind == TokenKind::number) has_float |= even_plain || !glsl::integer_value(token);
            computes |= glsl::is_one_of(token.text, "+ * / (") || (token == "-" && tokens_[i - 1] != "(");
            if (!token.is_identifier() || tokens_[i - 1] == "." || glsl::token_at(tokens_, i + 1) == "(") continue;
            const auto constant = is_float_.find(token.text);
            if (constant == is_float_.end()) return false;
            has_float |= constant->second;
            computes |= constant->second;
        }
        return has_float && computes;
    }

private:
    TokenSpan tokens_;
    /// This has an entry for each `const` variable.
    std::map<std::string_view, bool> is_float_;
};

}  // namespace

Literals::Literals(const MappedText& glsl) {
    glsl::TokenStore store;
    const glsl::Tokens tokens = store.scan(glsl);
    const ConstantExpressions constants(tokens);
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const Token& token = tokens[i];
        if (token.is_identifier() && glsl::token_at(tokens, i + 1) == "(") {
            rounds_constant_expression_ |=
                glsl::is_one_of(token.text, rounding_functions) && constants.is_call_on_floats(i, false);
            approximates_constant_expression_ |=
                glsl::is_one_of(token.text, coarse_functions) && constants.is_call_on_floats(i, true);
        }
        if (token.kind != TokenKind::number) continue;
        written_.insert(static_cast<float>(value_of(token)));
        // A fraction such as 1.0 / 2.4 is certain too, if doubles and floats agree on it.
        const Token& divisor = glsl::token_at(tokens, i + 2);
        if (glsl::token_at(tokens, i + 1) != "/" || divisor.kind != TokenKind::number || value_of(divisor) == 0)
            continue;
        const float fraction = static_cast<float>(value_of(token)) / static_cast<float>(value_of(divisor));
        if (fraction == static_cast<float>(value_of(token) / value_of(divisor))) written_.insert(fraction);
    }
    // A constant that was worked out may happen to equal one that is written elsewhere. The lifter needs 0 and 1.
    for (const float disputed : disputed_constants(tokens)) {
        if (disputed != 0 && disputed != 1) written_.erase(disputed);
    }
}

Error Literals::error_of(float constant) const {
    if (written_.contains(std::abs(constant))) return {};
    return {0, approximates_constant_expression_ ? 0x1p-11 : 0x1p-21, false};
}

}  // namespace weft::ir
