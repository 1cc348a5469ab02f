#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostics.h"
#include "base/source.h"

namespace weft::glsl {

/// A shader may hold this many tokens, before or after its macros are expanded.
inline constexpr std::size_t most_tokens = 1'000'000;
/// This is glslang's limit on a name or number.
inline constexpr std::size_t longest_token = 1024;

/// A `stray` is a character that GLSL has no use for; a `string` is only at home in a directive.
enum class TokenKind : std::uint8_t { identifier, number, punctuation, string, stray };

struct Token {
    std::string_view text;
    const MappedText* source = nullptr;
    std::uint32_t offset = 0;  ///< The offset is within `source`.
    TokenKind kind = TokenKind::punctuation;
    bool starts_line = false;
    std::uint8_t indent = 0;
    /// It stands in for what is written at `offset`, such as a macro's name.
    bool generated = false;

    Location at() const { return source ? source->origin(offset) : Location{}; }
    bool is_identifier() const { return kind == TokenKind::identifier; }
    bool operator==(std::string_view other) const { return text == other; }
    /// Returns whether `next` follows it with no space between.
    bool touches(const Token& next) const { return text.data() + text.size() == next.text.data(); }
    /// Returns a copy that is blamed on `cause`.
    Token standing_for(const Token& cause) const;
};

using Tokens = std::vector<Token>;
using TokenSpan = std::span<const Token>;

/// Makes tokens, and owns the text that they view.
class TokenStore {
public:
    /// Joins continued lines and drops comments.
    Tokens scan(MappedText text);
    /// Returns the tokens of text of our own, to be put in the place of `cause`.
    Tokens generate(std::string text, const Token& cause);
    /// Generates those tokens at the end of `tokens`.
    void append(std::string text, const Token& cause, Tokens& tokens);

    /// The store lasts as long as a compilation does, so it also counts the steps taken to read and expand the text.
    void count_steps(std::size_t steps) { steps_ += steps; }
    std::size_t steps() const { return steps_; }

private:
    std::size_t steps_ = 0;
    std::deque<MappedText> sources_;
    std::deque<std::string> generated_;
};

/// Throws a Failure at `token` if there are more than `limit` of `what`.
void enforce_limit(std::size_t count, std::size_t limit, std::string_view what, const Token& token,
                   std::string_view hint = {});

/// Returns whether it can be part of a name.
bool is_word_character(char c);

/// Returns the token at `index`, or an empty one past either end.
const Token& token_at(TokenSpan tokens, std::size_t index);

/// Returns the index of the bracket that closes the one at `open`, or else the number of tokens.
std::size_t closing_bracket(TokenSpan tokens, std::size_t open);

/// Returns the value of a decimal, octal or hexadecimal literal that fits 32 bits.
std::optional<std::uint32_t> integer_value(const Token& token);

/// Returns whether `word` is in a list that spaces separate.
bool is_one_of(std::string_view word, std::string_view list);

std::vector<std::string> split_words(std::string_view list);

/// Returns the tokens as they were written, on one line.
std::string spelling(TokenSpan tokens);

/// Gives `main` another name, and appends a new one that calls it and then runs `statements`.
void run_after_main(std::string_view statements, std::string_view new_name, Tokens& tokens, TokenStore& store);

/// Appends the tokens in their own lines and indentation.
void print(TokenSpan tokens, MappedText& text);

}  // namespace weft::glsl
