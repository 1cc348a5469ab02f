#include "shader/rewrite/overloads.h"

#include <algorithm>
#include <map>

#include "shader/source/vocabulary.h"

namespace weft::glsl {
namespace {

/// How many arguments or parameters follow the name at `name`.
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
    std::size_t end = 0;  ///< The index of the last token of its declaration or of its body.
};

}  // namespace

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

}  // namespace weft::glsl
