#include <fmt/core.h>

#include "shader/rewrite/rewrite.h"

namespace weft::glsl {
namespace {

/// Returns the index of the type, if `out` begins the declaration of one narrow output. A parameter has no semicolon
/// after it.
std::optional<std::size_t> narrow_type_after(TokenSpan tokens, std::size_t out) {
    const std::size_t type = out + (is_one_of(token_at(tokens, out + 1).text, "lowp mediump highp") ? 2 : 1);
    const bool declares_one = token_at(tokens, type + 1).is_identifier() && token_at(tokens, type + 2) == ";";
    const bool is_narrow = tokens[out] == "out" && declares_one && is_one_of(tokens[type].text, "float vec2 vec3");
    return is_narrow ? std::optional(type) : std::nullopt;
}

}  // namespace

bool widen_outputs(Tokens& tokens, TokenStore& store) {
    std::string copies;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const auto type = narrow_type_after(tokens, i);
        if (!type) continue;
        // The author's variable stays, as a plain global.
        const Token name = tokens[*type + 1];
        const std::string_view padding = tokens[*type] == "vec3"   ? ""
                                         : tokens[*type] == "vec2" ? "0.0, "
                                                                   : "0.0, 0.0, ";
        copies += fmt::format("weft_wide{} = vec4({}, {}1.0); ", i, name.text, padding);
        const Tokens wide = store.generate(fmt::format("vec4 weft_wide{};", i), name);
        tokens.insert(tokens.begin() + static_cast<std::ptrdiff_t>(*type), wide.begin(), wide.end());
    }
    if (copies.empty()) return false;
    run_after_main(copies, "weft_narrow_main", tokens, store);
    return true;
}

}  // namespace weft::glsl
