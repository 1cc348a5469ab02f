#include <algorithm>
#include <optional>
#include <set>

#include <fmt/core.h>

#include "shader/rewrite/rewrite.h"
#include "shader/rewrite/stand_ins.h"
#include "shader/source/declarations.h"
#include "shader/spirv/to_spirv.h"

namespace weft::glsl {
namespace {

/// Drops lines like `varying vec4 gl_TexCoord[2];`, as a stand-in brings its own declaration.
Tokens without_redeclarations(TokenSpan tokens, Stage stage) {
    const auto ends_statement = [](const Token& token) { return token == ";" || token == "}"; };
    Tokens kept;
    auto next = tokens.begin();
    for (const Declaration& declaration : find_declarations(tokens)) {
        auto start = tokens.begin() + declaration.token;
        if (!declaration.global || start < next || !find_stand_in(declaration.name, stage)) continue;
        const auto end = std::find_if(start, tokens.end(), ends_statement);
        while (start != next && !ends_statement(start[-1])) --start;
        kept.insert(kept.end(), next, start);
        next = end == tokens.end() ? end : end + 1;
    }
    kept.insert(kept.end(), next, tokens.end());
    return kept;
}

/// Makes each `gl_FragData[1]` an output of its own, so that only those which are written exist.
Tokens with_separate_outputs(TokenSpan tokens, TokenStore& store) {
    Tokens result;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (tokens[i] != "gl_FragData") {
            result.push_back(tokens[i]);
            continue;
        }
        const auto index = integer_value(token_at(tokens, i + 2));
        if (!index || *index >= draw_buffers || tokens[i + 1] != "[" || token_at(tokens, i + 3) != "]") {
            return {tokens.begin(), tokens.end()};
        }
        store.append(fmt::format("gl_FragData{}", *index), tokens[i], result);
        i += 3;
    }
    return result;
}

/// OpenGL works some members out from others: `gl_Fog.scale` becomes the call `gl_scale(gl_Fog)`.
Tokens with_derived_members(TokenSpan tokens, TokenStore& store) {
    Tokens result;
    std::set<std::size_t> dots;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const bool light = tokens[i] == "gl_LightSource" && token_at(tokens, i + 1) == "[";
        if (light || tokens[i] == "gl_Fog") {
            const std::size_t dot = (light ? closing_bracket(tokens, i + 1) : i) + 1;
            const std::string_view member = token_at(tokens, dot + 1).text;
            if (token_at(tokens, dot) == "." && is_one_of(member, light ? "halfVector spotCosCutoff" : "scale")) {
                store.append(fmt::format("gl_{}(", member), tokens[i], result);
                dots.insert(dot);
            }
        }
        if (dots.contains(i)) {
            store.append(")", tokens[++i], result);
        } else {
            result.push_back(tokens[i]);
        }
    }
    return result;
}

void append(Tokens& tokens, const Tokens& more) { tokens.insert(tokens.end(), more.begin(), more.end()); }

class Replacer {
public:
    Replacer(Stage stage, TokenStore& store) : stage_(stage), store_(store) {}

    Tokens run(TokenSpan tokens) {
        Tokens body = replace(tokens);
        if (!after_main_.empty() && !body.empty())
            run_after_main(spelling(replace(store_.generate(after_main_, body.front()))), "weft_own_main", body,
                           store_);
        if (!body.empty()) body[0].starts_line = true;
        append(declarations_, body);
        return std::move(declarations_);
    }

private:
    Tokens replace(TokenSpan tokens) {
        Tokens result;
        result.reserve(tokens.size());
        for (const Token& token : tokens) {
            const StandIn* stand_in = token.is_identifier() ? find_stand_in(token.text, stage_) : nullptr;
            if (!stand_in) {
                result.push_back(token);
                continue;
            }
            if (declared_.insert(stand_in).second) declare(*stand_in, token);
            append(result, replace(store_.generate(stand_in->use, token)));
            enforce_limit(result.size(), most_tokens, "tokens", token);
        }
        return result;
    }

    void declare(const StandIn& stand_in, Token cause) {
        cause.starts_line = true;
        cause.indent = 0;
        append(declarations_, replace(store_.generate(stand_in.declaration, cause)));
        after_main_ += stand_in.after_main;
    }

    Stage stage_;
    TokenStore& store_;
    Tokens declarations_;
    std::set<const StandIn*> declared_;
    std::string after_main_;
};

}  // namespace

void replace_built_ins(Unit& unit, TokenStore& store) {
    const auto needs_stand_in = [&](const Token& token) {
        return token.is_identifier() && find_stand_in(token.text, unit.stage);
    };
    if (std::ranges::none_of(unit.tokens, needs_stand_in)) return;
    Tokens tokens = without_redeclarations(unit.tokens, unit.stage);
    if (unit.stage == Stage::fragment) tokens = with_separate_outputs(tokens, store);
    unit.tokens = Replacer(unit.stage, store).run(with_derived_members(tokens, store));
}

}  // namespace weft::glsl
