#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "shader/messages/token_log.h"
#include "shader/rewrite/rewrite.h"
#include "shader/source/declarations.h"

namespace weft::glsl {
namespace {

constexpr int cases_in_part = 32;

/// A SwitchPart is a run of a `switch`'s cases that nothing falls into or out of.
struct SwitchPart {
    std::size_t begin = 0;
    std::size_t end = 0;
    int jumps = 0;
    bool has_default = false;
};

class SwitchSplitter {
public:
    SwitchSplitter(TokenSpan tokens, TokenStore& store) : tokens_(tokens), store_(store) {
        for (const Declaration& declaration : find_declarations(tokens)) declared_.insert(declaration.token);
    }

    /// Appends the tokens from `begin` up to `end`. `in_part` is true directly inside a `switch` that was cut.
    void copy(std::size_t begin, std::size_t end, bool in_part) {
        for (std::size_t i = begin; i < end; ++i) {
            if (tokens_[i] == "switch" && token_at(tokens_, i + 1) == "(") {
                i = copy_switch(i, end) - 1;
            } else if (in_part && tokens_[i] == "case") {
                const std::size_t colon = end_of_label(i, end);
                result.push_back(tokens_[i]);
                emit("int(", i);
                copy(i + 1, colon, false);
                emit(")", i);
                i = colon - 1;
            } else {
                result.push_back(tokens_[i]);
            }
        }
    }

    Tokens result;

private:
    void emit(std::string text, std::size_t cause) { store_.append(std::move(text), tokens_[cause], result); }

    std::size_t end_of_label(std::size_t i, std::size_t end) const {
        for (int ternaries = 0; i < end && (tokens_[i] != ":" || ternaries-- > 0); ++i)
            ternaries += tokens_[i] == "?" ? 1 : 0;
        return i;
    }

    /// Returns whether the statement that ends at `last` always jumps. A labelled block does if its own last one does.
    bool always_jumps(std::size_t last, std::size_t block_open) const {
        if (tokens_[last] == "}" && tokens_[block_open - 1] == ":") --last;
        if (tokens_[last] != ";") return false;
        std::size_t first = statement_around(tokens_, last).begin;
        while (first < last && (tokens_[first] == "case" || tokens_[first] == "default"))
            first = end_of_label(first, last) + 1;
        return first < last && is_one_of(tokens_[first].text, "break continue return discard");
    }

    /// Gives no parts for a body that cannot be cut, as one case may use what another declares.
    std::vector<SwitchPart> find_parts(std::size_t open, std::size_t close) const {
        std::vector<SwitchPart> parts{{open + 1, close}};
        std::set<std::string_view> labels;
        std::size_t block_open = open;
        for (std::size_t i = open + 1; i < close; ++i) {
            if (declared_.contains(i)) return {};
            if (tokens_[i] == "{") block_open = i;
            if (tokens_[i] == "{" || tokens_[i] == "(") i = closing_bracket(tokens_, i);
            if (i >= close || (tokens_[i] != "case" && tokens_[i] != "default")) continue;
            // A repeated label is left for the compiler to report.
            if (token_at(tokens_, i + 2) == ":" && !labels.insert(tokens_[i + 1].text).second) return {};
            if (always_jumps(i - 1, block_open) && ++parts.back().jumps == cases_in_part) {
                parts.back().end = i;
                parts.push_back({i, close});
            }
            parts.back().has_default |= tokens_[i] == "default";
        }
        return parts;
    }

    /// Returns the index after what it has copied.
    std::size_t copy_switch(std::size_t keyword, std::size_t end) {
        const std::size_t open = closing_bracket(tokens_, keyword + 1) + 1;
        const std::size_t close = token_at(tokens_, open) == "{" ? closing_bracket(tokens_, open) : end;
        std::vector<SwitchPart> parts = close < end ? find_parts(open, close) : std::vector<SwitchPart>{};
        if (parts.size() < 2) {
            const std::size_t after = close < end ? close : keyword + 1;
            result.push_back(tokens_[keyword]);
            copy(keyword + 1, after, false);
            return after;
        }
        std::stable_partition(parts.begin(), parts.end(), [](const SwitchPart& part) { return !part.has_default; });
        emit(fmt::format("{{ int weft_missed{0} = 0, weft_case{0} = int", keyword), keyword);
        copy(keyword + 1, open, false);
        emit(";", keyword);
        for (const SwitchPart& part : parts) {
            if (part.has_default) emit(fmt::format("if (weft_missed{} == {})", keyword, parts.size() - 1), keyword);
            emit(fmt::format("switch (weft_case{}) {{", keyword), keyword);
            copy(part.begin, part.end, true);
            if (part.end == close) emit("break;", close);
            emit(part.has_default ? "}" : fmt::format("default: ++weft_missed{}; }}", keyword), close);
        }
        emit("}", close);
        return close + 1;
    }

    TokenSpan tokens_;
    TokenStore& store_;
    std::set<std::size_t> declared_;
};

}  // namespace

void split_long_switches(Tokens& tokens, TokenStore& store) {
    if (std::count(tokens.begin(), tokens.end(), "case") <= cases_in_part) return;
    SwitchSplitter splitter(tokens, store);
    splitter.copy(0, tokens.size(), false);
    tokens = std::move(splitter.result);
}

}  // namespace weft::glsl
