#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostics.h"
#include "shader/messages/token_log.h"
#include "shader/source/declarations.h"
#include "shader/source/preprocess.h"

namespace weft::glsl {

/// glslang often follows one mistake with dozens of errors, in terms of its own internals. This reports each of the
/// author's mistakes once, in GLSL's terms and without the errors that follow from it. It always reports something.
void explain_errors(std::span<const TokenError> errors, const Unit& unit, Diagnostics& diagnostics);

/// Returns one of glslang's messages, in the terms of GLSL's source: "cannot convert 'float' to 'vec3'".
std::string reword(std::string_view message);

struct Advice {
    std::string message;
    std::string hint;
    /// The mistake is this many tokens from where glslang noticed it.
    int shift = 0;
};

/// Works out, from a shader's tokens, what its author probably meant at the token `index`.
struct Advisor {
    const Unit& unit;
    const std::vector<Declaration>& declarations;

    Advice undeclared(std::size_t index) const;
    Advice no_such_function(std::size_t index) const;
    Advice syntax_error(std::size_t index, std::string_view glslang_message) const;
    /// Returns a hint, or nothing.
    std::string similar_member(std::string_view name) const;

private:
    /// Returns whether the token stands where a type would, but is no word that we know.
    bool is_unknown_type(std::size_t index) const;
    Advice unknown_type(const Token& word, int shift) const;
};

}  // namespace weft::glsl
