#include <algorithm>
#include <unordered_set>
#include <utility>

#include <fmt/core.h>

#include "shader/codes.h"
#include "shader/limits/limits.h"
#include "shader/source/declarations.h"

namespace weft::glsl {
namespace {

// glslang walks expressions by recursion.
constexpr std::size_t deepest_brackets = 256;
constexpr std::size_t longest_chain = 2048;
// glslang compares each of these with every other, which takes quadratic time.
constexpr std::size_t most_functions = 2048;
constexpr std::size_t most_calls = 8192;
constexpr std::size_t most_cases = 8192;
constexpr std::size_t most_numbers = 32768;

void check_tokens(TokenSpan tokens, Diagnostics& diagnostics) {
    bool in_layout = false;
    bool line_has_stray = false;
    for (const Token& token : tokens) {
        enforce_limit(token.text.size(), longest_token, "characters in a name or number", token);
        in_layout = token == "layout" || (in_layout && token != ")" && token != ";");
        line_has_stray &= !token.starts_line;
        if (token.kind == TokenKind::stray || token.kind == TokenKind::string || token.text.starts_with('#')) {
            if (std::exchange(line_has_stray, true)) continue;
            diagnostics.report(code::glsl, token.at(), fmt::format("'{}' has no meaning in GLSL", token.text),
                               token == "#"                  ? "a directive must start its line"
                               : (token.text[0] & 0x80) != 0 ? "outside comments, GLSL is plain ASCII"
                                                             : "");
        } else if (in_layout && (token == "set" || token == "constant_id" || token == "push_constant")) {
            diagnostics.report(code::glsl_unsupported, token.at(),
                               fmt::format("the layout qualifier '{}' is for Vulkan, not OpenGL", token.text),
                               "declare a plain uniform, which a graph sets by name");
        }
    }
}

/// Bounds the depth of the syntax tree from above: each operator of a chain is a level, and so is each bracket.
void check_depth(TokenSpan tokens) {
    struct Level {
        std::size_t outside = 0;  ///< This is the depth at which it opens.
        bool is_list = false;     ///< Its commas part arguments, and are not operators.
        std::size_t chain = 0;
        std::size_t inner = 0;  ///< This is the height of the tallest bracket in the chain.
        std::size_t height = 0;
    };
    std::vector<Level> levels(1);
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const Token& token = tokens[i];
        const Token& before = token_at(tokens, i - 1);
        Level& level = levels.back();
        if (token == "(" || token == "[" || token == "{") {
            if (token == "[") ++level.chain;
            const bool call = before == "]" ||
                              (before.is_identifier() && !is_one_of(before.text, "if while for switch return else do"));
            const bool is_list = token == "{" ? before == "=" || level.is_list : token == "(" && call;
            levels.push_back({level.outside + level.chain, is_list});
            enforce_limit(levels.size() - 1, deepest_brackets, "brackets inside one another", token);
        } else if ((token == ")" || token == "]" || token == "}") && levels.size() > 1) {
            const std::size_t height = level.height + 1;
            levels.pop_back();
            levels.back().inner = std::max(levels.back().inner, height);
        } else if (token == ";" || token == "case" || (token == "," && level.is_list)) {
            level.chain = level.inner = 0;
        } else if (token.kind == TokenKind::punctuation) {
            ++level.chain;
        }
        Level& now = levels.back();
        now.height = std::max(now.height, now.chain + now.inner);
        enforce_limit(now.outside + now.chain + now.inner, longest_chain, "operators in one chain", token);
    }
}

/// glslang rejects these too, but then crashes on reading further.
void check_declarations(TokenSpan tokens, const std::vector<Declaration>& declarations, Diagnostics& diagnostics) {
    for (const Declaration& declaration : declarations) {
        const auto report = [&](std::string_view problem) {
            diagnostics.report(code::glsl, tokens[declaration.token].at(),
                               fmt::format("'{}' {}", declaration.name, problem));
        };
        if (declaration.kind == DeclarationKind::block && declaration.is_constant)
            report("is a block, which cannot be const");
        if (declaration.owner.starts_with("gl_")) {
            if (!is_one_of(declaration.name, "gl_Position gl_PointSize gl_ClipDistance gl_CullDistance"))
                report("is not a member of this built-in block");
        } else if (declaration.name.starts_with("gl_") &&
                   (!declaration.owner.empty() || is_one_of(declaration.name, "gl_Position gl_PointSize"))) {
            report("cannot be declared here: names that start with 'gl_' are GLSL's");
        }
    }
}

void check_counts(TokenSpan tokens, const std::vector<Declaration>& declarations) {
    std::unordered_set<std::string_view> functions;
    std::size_t function_count = 0;
    for (const Declaration& declaration : declarations) {
        if (declaration.kind != DeclarationKind::function) continue;
        functions.insert(declaration.name);
        enforce_limit(++function_count, most_functions, "functions", tokens[declaration.token]);
    }
    std::size_t calls = 0;
    std::size_t cases = 0;
    std::unordered_set<std::string_view> numbers;
    for (const Token& token : tokens) {
        if (token.kind == TokenKind::number) numbers.insert(token.text);
        enforce_limit(numbers.size(), most_numbers, "different numbers", token);
        if (token == "case") enforce_limit(++cases, most_cases, "case labels", token);
        if (functions.contains(token.text)) enforce_limit(++calls, most_calls, "calls of its own functions", token);
    }
}

}  // namespace

void screen(TokenSpan tokens, Diagnostics& diagnostics) {
    check_tokens(tokens, diagnostics);
    check_depth(tokens);
    const std::vector<Declaration> declarations = find_declarations(tokens);
    check_declarations(tokens, declarations, diagnostics);
    check_counts(tokens, declarations);
    check_aggregates(tokens, declarations);
}

}  // namespace weft::glsl
