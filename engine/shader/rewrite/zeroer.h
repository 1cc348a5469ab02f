#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shader/source/tokens.h"

namespace weft::glsl {

/// A Zeroer knows a shader's variables and structs, and writes the statements that set them to zero.
class Zeroer {
public:
    /// A Variable is a variable or member as it is declared. GLSL ES has no arrays of arrays.
    struct Variable {
        std::size_t token = 0;  ///< This is the index of its name.
        std::string_view type;
        std::optional<std::size_t> structure;  ///< This is the index of its type among the structs, if it is one.
        bool is_array = false;
        std::optional<int> length;  ///< An array has one here if the tokens alone show it.

        bool is_numeric() const;
    };

    explicit Zeroer(TokenSpan tokens);

    /// Returns the variable that is declared, with no initialiser, by the token at that index.
    const Variable* unset_variable(std::size_t token) const;

    /// Throws a Failure once all the statements that it has written are too long.
    std::string statements(const Variable& variable);

private:
    struct Structure {
        std::size_t open = 0;  ///< These two are the indices of its braces.
        std::size_t close = 0;
        std::vector<Variable> members;
        std::size_t elements = 0;  ///< This counts those of the arrays and structs inside it too.
    };

    void find_structures();
    std::optional<std::size_t> structure_around(std::string_view name, std::size_t token) const;
    std::optional<std::size_t> structure_before(std::string_view name, std::size_t token) const;
    std::size_t elements_of(const Variable& variable) const;
    void write(const Variable& variable, std::string& path, std::string& text);
    void write_element(const Variable& variable, std::string& path, std::string& text);

    TokenSpan tokens_;
    std::map<std::size_t, Variable> unset_;
    std::vector<Structure> structures_;
    std::map<std::string_view, std::vector<std::size_t>> structures_by_name_;
    std::size_t bytes_written_ = 0;
    int loops_written_ = 0;
};

}  // namespace weft::glsl
