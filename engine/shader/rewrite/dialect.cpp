#include <algorithm>
#include <set>

#include "shader/messages/token_log.h"
#include "shader/rewrite/rewrite.h"
#include "shader/rewrite/stand_ins.h"
#include "shader/source/declarations.h"

namespace weft::glsl {
namespace {

constexpr std::string_view unfolded_functions =
    "inverse transpose determinant matrixCompMult sinh cosh tanh asinh acosh atanh floatBitsToInt floatBitsToUint "
    "intBitsToFloat uintBitsToFloat fma ldexp bitCount bitfieldExtract bitfieldInsert bitfieldReverse findLSB findMSB "
    "packHalf2x16 unpackHalf2x16 packUnorm2x16 unpackUnorm2x16 packSnorm2x16 unpackSnorm2x16 packUnorm4x8 "
    "unpackUnorm4x8 packSnorm4x8 unpackSnorm4x8 packDouble2x32 unpackDouble2x32";

Token respelt(Token token, std::string_view text) {
    token.text = text;
    token.generated = true;
    return token;
}

/// Returns how many tokens from `i` on say nothing to a desktop driver.
std::size_t idle_tokens(TokenSpan tokens, std::size_t i) {
    const Token& token = tokens[i];
    const Token& next = token_at(tokens, i + 1);
    constexpr std::string_view precisions = "lowp mediump highp";
    if (token == "precision" && is_one_of(next.text, precisions) && token_at(tokens, i + 3) == ";") return 4;
    if (token == "varying" && (next == "in" || next == "out")) return 1;
    return token.is_identifier() && is_one_of(token.text, precisions) ? 1 : 0;
}

void rewrite_keywords(Unit& unit) {
    const TokenSpan tokens = unit.tokens;
    Tokens result;
    result.reserve(tokens.size());
    bool in_layout = false;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const Token& token = tokens[i];
        in_layout = token == "layout" || (in_layout && token != ")");
        if (const std::size_t idle = idle_tokens(tokens, i); idle > 0) {
            i += idle - 1;
        } else if (token == "varying") {
            result.push_back(respelt(token, unit.stage == Stage::vertex ? "out" : "in"));
        } else if (token == "attribute" && unit.stage == Stage::vertex) {
            result.push_back(respelt(token, "in"));
        } else if (token == "unsigned" && token_at(tokens, i + 1) == "int") {
            result.push_back(respelt(token, "uint"));
            ++i;
        } else if (in_layout && is_one_of(as_written(token.text), "shared packed")) {
            result.push_back(respelt(token, "std140"));  // Members are set by name, so the layout is ours to pick.
        } else {
            result.push_back(token);
        }
    }
    unit.tokens = std::move(result);
}

/// Drivers take a stray `;` between declarations, as after a function's body, but glslang does not.
void drop_stray_semicolons(Tokens& tokens) {
    Tokens result;
    result.reserve(tokens.size());
    int depth = 0;
    bool in_function = false;
    bool between_declarations = true;
    for (const Token& token : tokens) {
        if (token == ";" && between_declarations) continue;
        if (token == "{" && depth++ == 0) in_function = !result.empty() && result.back() == ")";
        if (token == "}") --depth;
        between_declarations = depth == 0 && (token == ";" || (token == "}" && in_function));
        result.push_back(token);
    }
    tokens = std::move(result);
}

/// glslang gives the body of a `do` no scope, so a variable that is declared there would outlive it.
void brace_do_bodies(Tokens& tokens, TokenStore& store) {
    Tokens result;
    result.reserve(tokens.size());
    // This is how many braces are open in such a body. A struct has its own.
    int open = 0;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const Token& token = tokens[i];
        result.push_back(token);
        if (token == "do" && !is_one_of(token_at(tokens, i + 1).text, "{ if switch for while do")) {
            store.append("{", token, result);
            open = 1;
        } else if (token == ";" && open == 1) {
            store.append("}", token, result);
            open = 0;
        } else if (open > 0) {
            open += (token == "{") - (token == "}");
        }
    }
    tokens = std::move(result);
}

/// `const mat3 m = inverse(…)` is valid, but glslang cannot work out such a constant. As a variable it is the same.
void relax_constants(Tokens& tokens) {
    std::set<std::string_view> relaxed;
    const auto is_beyond_glslang = [&](const Token& token) {
        return token.is_identifier() && (relaxed.contains(token.text) || is_one_of(token.text, unfolded_functions));
    };
    Statement statement;
    bool relax = false;
    for (const Declaration& declaration : find_declarations(tokens)) {
        if (!declaration.is_constant) continue;
        if (declaration.token >= statement.end) {
            statement = statement_around(tokens, declaration.token);
            relax =
                tokens[statement.begin] == "const" && token_at(tokens, statement.end) == ";" &&
                std::any_of(tokens.begin() + declaration.token + 1, tokens.begin() + statement.end, is_beyond_glslang);
            if (relax) tokens[statement.begin].text = "";
        }
        if (relax) {
            relaxed.insert(declaration.name);
        } else {
            relaxed.erase(declaration.name);
        }
    }
    std::erase(tokens, std::string_view());
}

/// ES 3.00 has these, and desktop GLSL only from 4.00 or 4.20.
void enable_packing(Unit& unit) {
    const auto use = std::ranges::find_if(unit.tokens, [](const Token& token) {
        return is_one_of(token.text,
                         "packHalf2x16 unpackHalf2x16 packUnorm2x16 unpackUnorm2x16 packSnorm2x16 unpackSnorm2x16");
    });
    if (use == unit.tokens.end()) return;
    unit.directives.push_back({"#extension GL_ARB_shading_language_packing : require", use->at()});
}

}  // namespace

void rewrite_as_core(Unit& unit, TokenStore& store) {
    // A shader for WebGL 1 has no version either, but it must state a precision.
    const bool is_for_webgl =
        unit.version.es ||
        (unit.version.number == GlslVersion{}.number &&
         (unit.conditions.contains("GL_ES") || std::ranges::count(unit.tokens, "precision", &Token::text) > 0));
    rename_taken_names(unit, store);
    rewrite_keywords(unit);
    drop_stray_semicolons(unit.tokens);
    brace_do_bodies(unit.tokens, store);
    relax_constants(unit.tokens);
    zero_variables(unit.tokens, store, is_for_webgl ? Zeroing::everything : Zeroing::plain_variables);
    if (is_for_webgl) define_hard_edges(unit.tokens, store);
    split_long_switches(unit.tokens, store);
    replace_built_ins(unit, store);
    if (unit.version.number == 300) enable_packing(unit);
}

void restore_names(Shader& shader) {
    const auto restore = [&](auto& variables) {
        for (ShaderVariable& variable : variables) variable.name = graph_name(as_written(variable.name), shader.stage);
    };
    restore(shader.uniforms);
    restore(shader.samplers);
    restore(shader.images);
    restore(shader.blocks);
    restore(shader.inputs);
    restore(shader.outputs);
    for (Uniform& uniform : shader.uniforms) uniform.qualified_name = as_written(uniform.qualified_name);
    for (StorageBlock& block : shader.blocks) block.instance_name = as_written(block.instance_name);
    shader.reads_fixed_varyings =
        std::ranges::any_of(shader.inputs, [](const Varying& input) { return input.name.starts_with("gl_"); });
}

}  // namespace weft::glsl
