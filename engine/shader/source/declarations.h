#pragma once

#include <string_view>
#include <vector>

#include "shader/source/tokens.h"

namespace weft::glsl {

enum class DeclarationKind { variable, function, structure, block };

/// A Declaration is a place where the code gives something a name.
struct Declaration {
    DeclarationKind kind = DeclarationKind::variable;
    std::string_view name;
    std::size_t token = 0;   ///< This is the index of its name.
    std::string_view type;   ///< This leaves out any array size.
    std::string_view owner;  ///< This names the struct or block that it is a member of.
    bool global = false;
    bool is_constant = false;
};

/// Finds declarations by their shape alone, so it also reads code that does not compile, or that uses keywords as
/// names. They are in the order of their tokens.
std::vector<Declaration> find_declarations(TokenSpan tokens);

bool is_built_in_type(std::string_view word);

}  // namespace weft::glsl
