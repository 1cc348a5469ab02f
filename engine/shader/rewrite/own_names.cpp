#include <algorithm>
#include <map>
#include <set>

#include "shader/rewrite/rewrite.h"
#include "shader/rewrite/stand_ins.h"
#include "shader/source/declarations.h"
#include "shader/source/vocabulary.h"

namespace weft::glsl {
namespace {

/// Returns how many arguments or parameters follow the name at `name`.
int count_arguments(TokenSpan tokens, std::size_t name) {
    const std::size_t close = closing_bracket(tokens, name + 1);
    if (close == name + 2 || (close == name + 3 && tokens[name + 2] == "void")) return 0;
    int count = 1;
    for (std::size_t i = name + 2; i < close; ++i) {
        if (tokens[i] == "(" || tokens[i] == "[" || tokens[i] == "{") {
            i = closing_bracket(tokens, i);
        } else if (tokens[i] == ",") {
            ++count;
        }
    }
    return count;
}

struct AuthorsOverload {
    int parameters = 0;
    std::size_t name = 0;
    std::size_t end = 0;  ///< This indexes the last token of its declaration or of its body.
};

/// Finds the calls that bear the name of one of the author's functions, but that none of them can take, whatever the
/// types. Returns the indices of their names.
///
/// An author who writes `float max(vec3 v) { return max(v.x, max(v.y, v.z)); }` means GLSL's own `max` in the inner
/// calls. The tokens show that if no function of the name that is declared before the call has that many parameters,
/// leaving out the one that holds the call, since GLSL has no recursion.
std::set<std::size_t> find_calls_of_built_ins(TokenSpan tokens, const std::vector<Declaration>& declarations) {
    std::map<std::string_view, std::vector<AuthorsOverload>> overloads;
    for (const Declaration& declaration : declarations) {
        if (declaration.kind != DeclarationKind::function || !words::is_function(declaration.name)) continue;
        std::size_t end = closing_bracket(tokens, declaration.token + 1) + 1;
        if (token_at(tokens, end) == "{") end = closing_bracket(tokens, end);
        overloads[declaration.name].push_back({count_arguments(tokens, declaration.token), declaration.token, end});
    }
    std::set<std::size_t> calls;
    for (std::size_t i = 0; i < tokens.size() && !overloads.empty(); ++i) {
        const auto namesakes = overloads.find(tokens[i].text);
        if (namesakes == overloads.end() || token_at(tokens, i + 1) != "(") continue;
        const int arguments = count_arguments(tokens, i);
        const auto may_be = [&](const AuthorsOverload& overload) {
            return overload.name == i || (overload.end < i && overload.parameters == arguments);
        };
        if (std::ranges::none_of(namesakes->second, may_be)) calls.insert(i);
    }
    return calls;
}

constexpr std::string_view own_prefix = "weft_own_";

bool is_taken(const Declaration& declaration, Stage stage) {
    const std::string_view name = declaration.name;
    if (name.starts_with("gl_")) return false;
    if (is_one_of(name, words::sometimes_keywords) || find_stand_in(name, stage)) return true;
    // A variable may hide a function, but not one that a stand-in calls.
    return declaration.kind == DeclarationKind::function ? words::is_function(name)
                                                         : is_one_of(name, words::later_functions);
}

}  // namespace

void rename_taken_names(Unit& unit, TokenStore& store) {
    std::set<std::pair<std::string_view, DeclarationKind>> taken;
    const std::vector<Declaration> declarations = find_declarations(unit.tokens);
    for (const Declaration& declaration : declarations) {
        if (is_taken(declaration, unit.stage)) taken.emplace(declaration.name, declaration.kind);
    }
    if (taken.empty()) return;
    const std::set<std::size_t> built_in_calls = find_calls_of_built_ins(unit.tokens, declarations);
    for (std::size_t i = 0; i < unit.tokens.size(); ++i) {
        if (built_in_calls.contains(i)) continue;
        Token& token = unit.tokens[i];
        const Token& next = token_at(unit.tokens, i + 1);
        // What follows tells the author's name from GLSL's: `texture(texture, uv)`, `flat in float flat`.
        const auto declared_as = [&](DeclarationKind kind) { return taken.contains({token.text, kind}); };
        const bool own = next == "(" ? declared_as(DeclarationKind::function)
                                     : !next.is_identifier() && declared_as(DeclarationKind::variable);
        if (own || declared_as(DeclarationKind::structure)) {
            token = store.generate(std::string(own_prefix).append(token.text), token)[0];
        }
    }
}

bool call_built_ins_instead(std::span<const TokenError> errors, Unit& unit) {
    std::optional<std::size_t> latest;
    for (const TokenError& error : errors) {
        if (!error.says("no matching overloaded function") || !error.index || *error.index == unit.tokens.size())
            continue;
        std::string_view& name = unit.tokens[*error.index].text;
        if (!name.starts_with(own_prefix) || !words::is_function(name.substr(own_prefix.size()))) continue;
        // Inner calls fail first, and hand the call around them a wrong type: that one must be tried again.
        if (latest > error.index) continue;
        name.remove_prefix(own_prefix.size());
        latest = error.index;
    }
    return latest.has_value();
}

std::string as_written(std::string_view text) {
    std::string written;
    while (!text.empty()) {
        if (text.starts_with(own_prefix)) {
            text.remove_prefix(own_prefix.size());
        } else if (text.starts_with("weft_gl_")) {
            text.remove_prefix(text.find("gl_"));
        } else {
            written += text[0];
            text.remove_prefix(1);
        }
    }
    return written;
}

}  // namespace weft::glsl
