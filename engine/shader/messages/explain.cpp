#include "shader/messages/explain.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "base/codes.h"
#include "shader/codes.h"
#include "shader/rewrite/rewrite.h"
#include "shader/source/declarations.h"

namespace weft::glsl {
namespace {

/// A token of a macro's body is shown at the macro's call, which needs saying.
std::string macro_note(const Token& token) {
    if (!token.generated || !token.source) return "";
    const std::string_view rest = std::string_view(token.source->text()).substr(token.offset);
    const std::string_view name(rest.begin(), std::ranges::find_if_not(rest, is_word_character));
    return name.empty() || name == as_written(token.text) ? "" : fmt::format("this comes from '{}'", name);
}

class Explainer {
public:
    Explainer(const Unit& unit, Diagnostics& diagnostics)
        : unit_(unit), tokens_(unit.tokens), declarations_(find_declarations(tokens_)), diagnostics_(diagnostics) {}

    void explain(const TokenError& error) {
        if (!error.index) {
            const std::size_t directive = error.line - 2;
            if (directive >= unit_.directives.size()) return explain_link_error(error);
            diagnostics_.report(code::glsl, unit_.directives[directive].at, reword(error.message));
        } else if (*error.index == tokens_.size()) {
            report(tokens_.size() - 1, {"the shader ends too soon", "is a '}' or ';' missing?"});
        } else if (is_news(error, *error.index)) {
            report(*error.index, advise(error, *error.index));
        }
    }

private:
    /// Returns whether an error is a new mistake, and does not follow from those before it.
    bool is_news(const TokenError& error, std::size_t index) {
        const Statement statement = statement_around(tokens_, index);
        const bool uses_broken = std::any_of(tokens_.begin() + statement.begin, tokens_.begin() + statement.end,
                                             [&](const Token& token) { return broken_.contains(token.text); });
        const bool first_in_statement = failed_statements_.insert(statement.begin).second;
        if (first_in_statement) mark_broken_constants(statement);
        if (error.says("undeclared identifier")) {
            broken_.insert(tokens_[index].text);  // glslang takes it for a float from here on.
            return undeclared_.insert(tokens_[index].text).second;
        }
        return first_in_statement && (!uses_broken || error.says("syntax error"));
    }

    /// What a failed statement declares may lack its value or its size.
    void mark_broken_constants(Statement statement) {
        auto declaration = std::ranges::lower_bound(declarations_, statement.begin, {}, &Declaration::token);
        for (; declaration != declarations_.end() && declaration->token < statement.end; ++declaration) {
            const bool is_array = token_at(tokens_, declaration->token + 1) == "[";
            if (declaration->is_constant || is_array) broken_.insert(declaration->name);
        }
    }

    Advice advise(const TokenError& error, std::size_t index) const {
        const Advisor advisor{unit_, declarations_};
        if (error.says("undeclared identifier")) return advisor.undeclared(index);
        if (error.says("syntax error")) return advisor.syntax_error(index, error.message);
        if (error.says("no matching overloaded function")) return advisor.no_such_function(index);
        Advice advice{reword(error.message)};
        if (error.says("no such field")) advice.hint = advisor.similar_member(as_written(error.token));
        if (error.says("for this version") || error.says("required extension")) {
            advice.hint = "a later '#version', or an '#extension', may allow it";
        }
        return advice;
    }

    /// Errors of linking have no line, but may end by naming a function as `name(arguments`.
    void explain_link_error(const TokenError& error) {
        const bool undefined = error.says("No function definition");
        const bool recursive = error.says("Recursion detected");
        const std::string before = error.message.substr(0, error.message.rfind('('));
        const std::string name = undefined || recursive ? before.substr(before.rfind(' ') + 1) : "main";
        Advice advice{reword(error.message)};
        if (undefined) advice = {fmt::format("function '{}' is called but never defined", name)};
        if (recursive) advice = {fmt::format("function '{}' is recursive, which GLSL forbids", name), "use a loop"};
        if (error.says("Missing entry point")) advice = {"the shader has no main function", "add 'void main() { }'"};
        const auto function = std::ranges::find(declarations_, name, &Declaration::name);
        const Location at = function == declarations_.end() ? unit_.start : tokens_[function->token].at();
        diagnostics_.report(code::glsl, at, as_written(advice.message), advice.hint);
    }

    void report(std::size_t index, Advice advice) {
        const Token& token = tokens_[index + advice.shift];
        if (advice.hint.empty()) advice.hint = macro_note(token);
        diagnostics_.report(code::glsl, token.at(), as_written(advice.message), as_written(advice.hint));
    }

    const Unit& unit_;
    TokenSpan tokens_;
    std::vector<Declaration> declarations_;
    Diagnostics& diagnostics_;
    std::set<std::size_t> failed_statements_;
    std::set<std::string_view> broken_;
    std::set<std::string_view> undeclared_;
};

}  // namespace

void explain_errors(std::span<const TokenError> errors, const Unit& unit, Diagnostics& diagnostics) {
    for (const TokenError& error : errors) {
        if (!error.says("memory exhausted")) continue;  // The parser's stack is full.
        return diagnostics.report(code::limit, token_at(unit.tokens, error.index.value_or(0)).at(),
                                  "statements are nested past the compiler's limit of about 1400 levels");
    }
    if (errors.empty()) diagnostics.report(code::glsl, unit.start, "the shader does not compile");
    Explainer explainer(unit, diagnostics);
    for (const TokenError& error : errors) explainer.explain(error);
}

}  // namespace weft::glsl
