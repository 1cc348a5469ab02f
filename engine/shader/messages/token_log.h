#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shader/messages/compiler_log.h"
#include "shader/source/preprocess.h"

namespace weft::glsl {

/// Returns the unit's `#version` and directives, a line each.
MappedText header(const Unit& unit, int version);

/// Returns the unit's text for glslang, whose messages give a line but no column: each token has a line to itself.
std::string token_per_line(const Unit& unit, int version);

struct TokenError : LogEntry {
    /// This indexes the token at fault, or is past the last for the end. Errors of the header or whole shader have
    /// none.
    std::optional<std::size_t> index;

    bool says(std::string_view words) const { return message.find(words) != std::string::npos; }
};

/// Returns the first few hundred errors in glslang's log of that text.
std::vector<TokenError> read_token_log(std::string_view log, const Unit& unit);

/// A Statement is a run of tokens up to a `;`, `{` or `}`, which is at `end`.
struct Statement {
    std::size_t begin = 0;
    std::size_t end = 0;
};

Statement statement_around(TokenSpan tokens, std::size_t index);

}  // namespace weft::glsl
