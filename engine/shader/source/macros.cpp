#include "shader/source/macros.h"

#include <algorithm>
#include <optional>

#include <fmt/core.h>

#include "base/codes.h"
#include "base/limits.h"
#include "base/spelling.h"
#include "shader/codes.h"
#include "shader/source/version.h"

// Macros expand as in C. A call is replaced by its macro's body, which is then read again along with what follows, so
// the input is kept as a stack. A marker under the body says where it ends. Until that is reached the macro's own name
// is left alone, which is why `#define x x + 1` does not expand for ever.
namespace weft::glsl {
namespace {

/// Reads the list that opens at `definition[1]`, and returns the index after it.
std::size_t read_parameters(TokenSpan definition, std::unordered_map<std::string_view, std::size_t>& parameters) {
    if (token_at(definition, 2) == ")") return 3;
    for (std::size_t i = 2;; i += 2) {
        const Token& name = token_at(definition, i);
        const Token& after = token_at(definition, i + 1);
        if (!name.is_identifier() || (after != "," && after != ")") ||
            !parameters.emplace(name.text, parameters.size()).second) {
            fail(definition[std::min(i, definition.size() - 1)],
                 fmt::format("the parameters of macro '{}' must be a list of different names", definition[0].text));
        }
        if (after == ")") return i + 2;
    }
}

bool is_built_in(std::string_view name) {
    return name == "__LINE__" || (name.starts_with("GL_") && is_absorbed_extension(name));
}

bool same_text(TokenSpan a, TokenSpan b) { return std::ranges::equal(a, b, {}, &Token::text, &Token::text); }

}  // namespace

void fail(const Token& token, std::string message, std::string hint) {
    throw Failure(code::glsl_preprocessor, token.at(), std::move(message), std::move(hint));
}

void Macros::define(TokenSpan definition) {
    const Token& name = definition[0];
    Macro macro{name, token_at(definition, 1) == "(" && name.touches(definition[1])};
    const std::size_t start = macro.takes_arguments ? read_parameters(definition, macro.parameters) : 1;
    macro.body.assign(definition.begin() + start, definition.end());
    if (!macro.body.empty() && (macro.body.front() == "##" || macro.body.back() == "##")) {
        fail(name, fmt::format("'##' cannot start or end macro '{}'", name.text));
    }
    const Macro& known = macros_.try_emplace(name.text, macro).first->second;
    if (known.takes_arguments == macro.takes_arguments && known.parameters == macro.parameters &&
        same_text(known.body, macro.body)) {
        return;
    }
    const Location first = known.name.at();
    const std::string where = first ? fmt::format(", at {}:{}", first.file->path().string(), first.line()) : "";
    fail(name, fmt::format("macro '{}' is already defined differently{}", name.text, where),
         fmt::format("put this between '#ifndef {0}' and '#endif' to make it a default, or '#undef {0}' first",
                     name.text));
}

void Macros::set(const Token& name, Tokens body) { macros_[name.text] = {.name = name, .body = std::move(body)}; }

bool Macros::is_defined(std::string_view name) const { return is_built_in(name) || macros_.contains(name); }

Tokens Macros::expand(TokenSpan tokens) {
    Items items;
    items.reserve(tokens.size());
    for (const Token& token : tokens) items.push_back({token});
    Tokens expanded;
    for (const Item& item : expand(std::move(items), 0)) expanded.push_back(item.token);
    return expanded;
}

Macros::Items Macros::expand(Items items, int depth) {
    Items pending = std::move(items);  // This is a stack, with the next token last.
    std::reverse(pending.begin(), pending.end());
    Items done;
    while (!pending.empty()) {
        Item item = pending.back();
        pending.pop_back();
        if (item.ends) {
            item.ends->expanding = false;
        } else if (Macro* macro = macro_called(item, pending)) {
            const auto arguments = take_arguments(*macro, item.token, pending);
            const Items body = substitute(*macro, item.token, arguments, depth);
            macro->expanding = true;
            pending.push_back({.ends = macro});
            pending.insert(pending.end(), body.rbegin(), body.rend());
        } else {
            if (is_built_in(item.token.text)) {
                const int value = item.token == "__LINE__" ? item.token.at().line() : 1;
                item.token = store_.generate(std::to_string(value), item.token)[0];
            }
            done.push_back(item);
        }
    }
    return done;
}

Macros::Macro* Macros::macro_called(Item& item, Items& pending) {
    if (!item.token.is_identifier() || item.spent) return nullptr;
    const auto found = macros_.find(item.token.text);
    if (found == macros_.end()) return nullptr;
    Macro& macro = found->second;
    item.spent = macro.expanding;
    if (item.spent) return nullptr;
    if (!macro.takes_arguments) return &macro;
    for (; !pending.empty() && pending.back().ends; pending.pop_back()) pending.back().ends->expanding = false;
    return !pending.empty() && pending.back().token == "(" ? &macro : nullptr;
}

std::vector<Macros::Items> Macros::take_arguments(const Macro& macro, const Token& call, Items& pending) {
    if (!macro.takes_arguments) return {};
    pending.pop_back();
    std::vector<Items> arguments(1);
    for (int open = 1;;) {
        if (pending.empty()) fail(call, fmt::format("the call of macro '{}' has no closing ')'", call.text));
        const Item item = pending.back();
        pending.pop_back();
        if (item.token == "(") ++open;
        if (item.token == ")" && --open == 0) break;
        if (item.ends) {
            item.ends->expanding = false;
        } else if (item.token == "," && open == 1) {
            arguments.emplace_back();
        } else {
            spend(item.token);
            arguments.back().push_back(item);
        }
    }
    if (macro.parameters.empty() && arguments.size() == 1 && arguments[0].empty()) return {};
    if (arguments.size() != macro.parameters.size()) {
        fail(call, fmt::format("macro '{}' takes {}, but is given {}", call.text,
                               counted(macro.parameters.size(), "argument"), arguments.size()));
    }
    return arguments;
}

Macros::Items Macros::substitute(const Macro& macro, const Token& call, const std::vector<Items>& arguments,
                                 int depth) {
    if (depth > limits::nesting) {
        throw Failure(code::limit, call.at(), fmt::format("macro calls nest past the limit of {}", limits::nesting));
    }
    std::vector<std::optional<Items>> expanded(arguments.size());
    Items result;
    bool can_paste = false;  // An empty argument leaves nothing to paste to.
    for (std::size_t i = 0; i < macro.body.size(); ++i) {
        spend(call);
        if (macro.body[i] == "##") continue;
        const bool pasted_on = token_at(macro.body, i - 1) == "##";
        Items part{{macro.body[i].standing_for(call)}};
        if (const auto parameter = macro.parameters.find(macro.body[i].text); parameter != macro.parameters.end()) {
            const std::size_t index = parameter->second;
            const bool as_written = pasted_on || token_at(macro.body, i + 1) == "##";
            if (!as_written && !expanded[index]) expanded[index] = expand(arguments[index], depth + 1);
            part = as_written ? arguments[index] : expanded[index].value_or(Items{});
        }
        const bool joins = pasted_on && can_paste && !part.empty();
        if (joins) result.back() = {paste(result.back().token, part[0].token, call)};
        for (const Item& item : part) spend(item.token);
        result.insert(result.end(), part.begin() + (joins ? 1 : 0), part.end());
        can_paste = !part.empty() || (pasted_on && can_paste);
    }
    if (!result.empty()) {
        result[0].token.starts_line = call.starts_line;
        result[0].token.indent = call.indent;
    }
    return result;
}

Token Macros::paste(const Token& left, const Token& right, const Token& call) {
    std::string text = fmt::format("{}{}", left.text, right.text);
    const bool possible = text.size() <= longest_token && !text.starts_with("/*");
    const Tokens pasted = possible ? store_.generate(std::move(text), call) : Tokens{};
    if (pasted.size() != 1) {
        fail(call, fmt::format("pasting '{:.40}' and '{:.40}' does not give one token", left.text, right.text));
    }
    spend(pasted[0]);
    return pasted[0];
}

void Macros::spend(const Token& token) {
    store_.count_steps(1);
    bytes_spent_ += token.text.size();
    enforce_limit(++tokens_spent_, 2 * most_tokens, "steps in expanding macros", token);
    enforce_limit(bytes_spent_, limits::source_bytes, "bytes handled in expanding macros", token);
}

}  // namespace weft::glsl
