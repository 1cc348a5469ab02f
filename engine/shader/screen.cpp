#include "shader/screen.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include <fmt/core.h>

#include "base/codes.h"
#include "shader/codes.h"
#include "shader/declarations.h"

namespace weft::glsl {
namespace {

// glslang walks expressions by recursion.
constexpr std::size_t deepest_brackets = 256;
constexpr std::size_t longest_chain = 2048;
// It compares each of these with every other.
constexpr std::size_t most_functions = 2048;
constexpr std::size_t most_calls = 8192;
constexpr std::size_t most_cases = 8192;
// It copies these whole, and each can be made of several of the one before.
constexpr std::size_t most_members = 4096;
constexpr std::size_t most_constant_tokens = most_tokens;

void enforce(std::size_t count, std::size_t limit, std::string_view what, const Token& token) {
    if (count <= limit) return;
    throw Failure(code::limit, token.at(), fmt::format("the shader passes the limit of {} {}", limit, what));
}

void check_tokens(TokenSpan tokens, Diagnostics& diagnostics) {
    bool in_layout = false;
    bool line_has_stray = false;
    for (const Token& token : tokens) {
        enforce(token.text.size(), longest_token, "characters in a name or number", token);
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
        std::size_t outside = 0;  ///< The depth where it opens.
        bool is_list = false;     ///< Its commas part arguments, and are not operators.
        std::size_t chain = 0;
        std::size_t inner = 0;  ///< The height of the tallest bracket in the chain.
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
            enforce(levels.size() - 1, deepest_brackets, "brackets inside one another", token);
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
        enforce(now.outside + now.chain + now.inner, longest_chain, "operators in one chain", token);
    }
}

void check_counts(TokenSpan tokens, const std::vector<Declaration>& declarations) {
    std::unordered_set<std::string_view> functions;
    std::size_t function_count = 0;
    for (const Declaration& declaration : declarations) {
        if (declaration.kind != DeclarationKind::function) continue;
        functions.insert(declaration.name);
        enforce(++function_count, most_functions, "functions", tokens[declaration.token]);
    }
    std::size_t calls = 0;
    std::size_t cases = 0;
    for (const Token& token : tokens) {
        if (token == "case") enforce(++cases, most_cases, "case labels", token);
        if (functions.contains(token.text)) enforce(++calls, most_calls, "calls of its own functions", token);
    }
}

void check_aggregates(TokenSpan tokens, const std::vector<Declaration>& declarations) {
    std::unordered_map<std::string_view, std::size_t> members;
    std::unordered_map<std::string_view, std::size_t> constants;
    std::size_t read_up_to = 0;
    for (const Declaration& declaration : declarations) {
        if (declaration.kind != DeclarationKind::variable) continue;
        const Token& name = tokens[declaration.token];
        const auto structure = members.find(declaration.type);
        const bool is_struct = structure != members.end();
        if (!declaration.owner.empty()) {
            const std::size_t inside = is_struct ? structure->second : 0;
            enforce(members[declaration.owner] += 1 + inside, most_members, "members in a struct or block", name);
            continue;
        }
        const bool is_array =
            token_at(tokens, declaration.token - 1) == "]" || token_at(tokens, declaration.token + 1) == "[";
        if ((!is_struct && !is_array) || declaration.token < read_up_to) continue;
        std::size_t size = 0;
        std::size_t& i = read_up_to;
        for (i = declaration.token + 1; i < tokens.size() && tokens[i] != ";"; ++i) {
            const auto whole = constants.find(tokens[i].text);
            const bool copied = whole != constants.end() && is_one_of(token_at(tokens, i + 1).text, ", ) }");
            enforce(size += copied ? whole->second : 1, most_constant_tokens, "tokens in a constant", name);
        }
        if (declaration.is_constant) constants[declaration.name] = size;
    }
}

}  // namespace

void screen(TokenSpan tokens, Diagnostics& diagnostics) {
    check_tokens(tokens, diagnostics);
    check_depth(tokens);
    const std::vector<Declaration> declarations = find_declarations(tokens);
    check_counts(tokens, declarations);
    check_aggregates(tokens, declarations);
}

}  // namespace weft::glsl
