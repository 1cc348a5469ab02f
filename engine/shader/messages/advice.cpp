#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "base/spelling.h"
#include "base/uniform_names.h"
#include "shader/messages/explain.h"
#include "shader/rewrite/rewrite.h"
#include "shader/source/vocabulary.h"

namespace weft::glsl {
namespace {

/// These are names from HLSL and from Vulkan's GLSL, with what OpenGL's GLSL has in their place.
constexpr std::pair<std::string_view, std::string_view> foreign_names[] = {{"lerp", "mix"},
                                                                           {"frac", "fract"},
                                                                           {"fmod", "mod"},
                                                                           {"atan2", "atan"},
                                                                           {"rsqrt", "inversesqrt"},
                                                                           {"ddx", "dFdx"},
                                                                           {"ddy", "dFdy"},
                                                                           {"tex2D", "texture"},
                                                                           {"saturate", "clamp(x, 0.0, 1.0)"},
                                                                           {"float2", "vec2"},
                                                                           {"float3", "vec3"},
                                                                           {"float4", "vec4"},
                                                                           {"float3x3", "mat3"},
                                                                           {"float4x4", "mat4"},
                                                                           {"gl_VertexIndex", "gl_VertexID"},
                                                                           {"gl_InstanceIndex", "gl_InstanceID"}};

/// Looks among the author's declarations that pass `wanted`, then among GLSL's own words.
template <class Predicate>
std::string did_you_mean(std::string_view name, const std::vector<Declaration>& declarations, Predicate wanted,
                         std::initializer_list<std::string_view> built_in) {
    for (const auto& [foreign, own] : foreign_names) {
        if (name == foreign) return fmt::format("did you mean '{}'?", own);
    }
    constexpr std::size_t most_candidates = 1000;
    std::vector<std::string> candidates;
    for (auto next = declarations.rbegin(); next != declarations.rend() && candidates.size() < most_candidates;
         ++next) {
        if (wanted(*next)) candidates.push_back(as_written(next->name));
    }
    for (const std::string_view list : built_in) std::ranges::move(split_words(list), std::back_inserter(candidates));
    std::erase(candidates, name);
    const auto closest = closest_spelling(name, candidates);
    return closest ? fmt::format("did you mean '{}'?", *closest) : "";
}

/// Other hosts declare uniforms such as `iTime` and `projectionMatrix` for the shader. A short name, or one like
/// `normal`, is more likely a local variable.
std::string declare_builtin(std::string_view name) {
    const auto usual = usual_uniform(name);
    if (!usual || usual->builtin.empty() || name.size() < 4) return "";
    if (usual->type.starts_with("mat")) {
        const bool is_plain = is_listed(usual->builtin,
                                        "u_modelMatrix u_viewMatrix u_projectionMatrix u_normalMatrix "
                                        "u_modelViewMatrix u_viewProjectionMatrix u_modelViewProjectionMatrix");
        if (!is_plain || ascii_lower(name).find("mat") == std::string::npos) return "";
    }
    return fmt::format("Weft sets 'uniform {} {};': declare that, and use it here", usual->type, usual->builtin);
}

std::string place(const Token& token, const Token& seen_from) {
    const Location at = token.at();
    if (!at || at.file == seen_from.at().file) return fmt::format("line {}", at.line());
    return fmt::format("{}:{}", at.file->path().string(), at.line());
}

}  // namespace

Advice Advisor::undeclared(std::size_t index) const {
    const Token& token = unit.tokens[index];
    if (is_unknown_type(index)) return unknown_type(token, 0);
    Advice advice{fmt::format("undeclared identifier '{}'", token.text)};
    const auto same = std::ranges::find_if(declarations, [&](const Declaration& declaration) {
        return declaration.name == token.text && declaration.global;
    });
    if (same != declarations.end() && same->token > index) {
        advice.hint = fmt::format("it is declared later, at {}: move that up", place(unit.tokens[same->token], token));
    } else if (is_one_of(token.text, words::common_variables)) {
        advice.hint = "this stage does not have it";
    } else {
        const auto earlier = [&](const Declaration& declaration) {
            return declaration.kind == DeclarationKind::variable && declaration.token < index;
        };
        advice.hint =
            did_you_mean(token.text, declarations, earlier, {words::common_variables, words::common_keywords});
        if (advice.hint.empty()) advice.hint = declare_builtin(token.text);
    }
    return advice;
}

Advice Advisor::no_such_function(std::size_t index) const {
    const Token& token = unit.tokens[index];
    const auto is_function = [](const Declaration& declaration) {
        return declaration.kind == DeclarationKind::function;
    };
    const auto own = std::ranges::find_if(declarations, [&](const Declaration& declaration) {
        return is_function(declaration) && declaration.name == token.text;
    });
    if (own != declarations.end() && own->token > index) {
        return {fmt::format("function '{}' is called before it is declared", token.text),
                fmt::format("it is declared at {}: move it up", place(unit.tokens[own->token], token))};
    }
    Advice advice{fmt::format("no function '{}' takes these arguments", token.text)};
    if (own != declarations.end()) {
        const std::size_t end = std::min(closing_bracket(unit.tokens, own->token + 1) + 1, unit.tokens.size());
        advice.hint = fmt::format("{} declares '{:.200}'", place(unit.tokens[own->token], token),
                                  spelling(TokenSpan(unit.tokens).subspan(own->token, end - own->token)));
    } else if (is_one_of(token.text, words::newest_functions)) {
        advice.hint = "it may need a later '#version'";
    } else if (!words::is_function(token.text)) {
        advice = {fmt::format("undeclared function '{}'", token.text),
                  did_you_mean(token.text, declarations, is_function,
                               {words::first_functions, words::later_functions, words::common_types})};
    }
    return advice;
}

Advice Advisor::syntax_error(std::size_t index, std::string_view glslang_message) const {
    const Token& token = unit.tokens[index];
    const Token& before = token_at(unit.tokens, index - 1);
    if (is_unknown_type(index - 1)) return unknown_type(before, -1);
    if (is_unknown_type(index)) return unknown_type(token, 0);
    Advice advice{fmt::format("syntax error: unexpected '{}'", token.text)};
    const bool could_end = before.kind != TokenKind::punctuation || is_one_of(before.text, ") ] } ++ --");
    if (glslang_message.find("SEMICOLON") != std::string_view::npos && could_end &&
        (token.starts_line || token == "}")) {
        advice.hint = fmt::format("is a ';' missing after the '{}' at {}?", before.text, place(before, token));
    } else if (glslang_message.find("RIGHT_PAREN", glslang_message.find("expecting")) != std::string_view::npos) {
        advice.hint = "is a ',' or ')' missing before it?";
    }
    return advice;
}

bool Advisor::is_unknown_type(std::size_t index) const {
    const Token& word = token_at(unit.tokens, index);
    const Token& next = token_at(unit.tokens, index + 1);
    return word.is_identifier() && next.is_identifier() && !next.starts_line && !is_built_in_type(word.text) &&
           !is_one_of(word.text, words::common_keywords) && !is_one_of(word.text, words::sometimes_keywords) &&
           !word.text.starts_with("gl_") &&
           std::ranges::find(declarations, word.text, &Declaration::name) == declarations.end();
}

Advice Advisor::unknown_type(const Token& word, int shift) const {
    const auto is_struct = [](const Declaration& found) { return found.kind == DeclarationKind::structure; };
    return {fmt::format("'{}' is not a type or keyword", word.text),
            did_you_mean(word.text, declarations, is_struct, {words::common_types, words::common_keywords}), shift};
}

std::string Advisor::similar_member(std::string_view name) const {
    return did_you_mean(name, declarations, [](const Declaration& found) { return !found.owner.empty(); }, {});
}

}  // namespace weft::glsl
