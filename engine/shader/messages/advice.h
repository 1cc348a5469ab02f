#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "shader/source/declarations.h"
#include "shader/source/preprocess.h"

namespace weft::glsl {

struct Advice {
    std::string message;
    std::string hint;
    /// Where the mistake is, in tokens from where glslang noticed it.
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
