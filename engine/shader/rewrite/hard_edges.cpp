#include <algorithm>

#include <fmt/core.h>

#include "shader/rewrite/rewrite.h"

namespace weft::glsl {
namespace {

/// With this name, a call that fits no overload goes back to GLSL's function, and gets the usual message.
constexpr std::string_view replacement = "weft_own_smoothstep";

std::string overloads() {
    std::string text;
    for (const std::string_view type : {"float", "vec2", "vec3", "vec4"}) {
        text += fmt::format(
            "{1} {0}(float a, float b, {1} x) {{ return a == b ? 1.0 - step(x, {1}(a)) : smoothstep(a, b, x); }}\n",
            replacement, type);
        if (type == "float") continue;
        text += fmt::format(
            "{1} {0}({1} a, {1} b, {1} x) {{ return mix(smoothstep(a, b, x), 1.0 - step(x, a), equal(a, b)); }}\n",
            replacement, type);
    }
    return text;
}

}  // namespace

void define_hard_edges(Tokens& tokens, TokenStore& store) {
    const bool author_has_one = std::ranges::any_of(tokens, [](const Token& token) { return token == replacement; });
    if (author_has_one) return;
    std::optional<Token> first;
    int braces = 0;
    bool in_constant = false;
    for (Token& token : tokens) {
        braces += (token == "{") - (token == "}");
        in_constant = token == "const" || (in_constant && token != ";" && token != "{");
        // A constant's or a global's initialiser may call only GLSL's own functions.
        if (token != "smoothstep" || braces == 0 || in_constant) continue;
        if (!first) first = token;
        token = store.generate(std::string(replacement), token)[0];
    }
    if (!first) return;
    first->starts_line = tokens[0].starts_line = true;
    first->indent = 0;
    const Tokens declarations = store.generate(overloads(), *first);
    tokens.insert(tokens.begin(), declarations.begin(), declarations.end());
}

}  // namespace weft::glsl
