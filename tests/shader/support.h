#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <doctest/doctest.h>

#include "shader/compile.h"

namespace weft::test {

struct Outcome {
    std::shared_ptr<const Shader> shader;
    std::vector<Diagnostic> errors;

    /// Each error as "file:line:column message", a line each.
    std::string summary() const;
};

/// Compiles `text` as if it were the file main.glsl in `folder`.
Outcome try_glsl(std::string text, Stage stage = Stage::fragment, std::vector<Define> defines = {},
                 const std::filesystem::path& folder = {});

/// Fails the test unless it compiles, both in Weft and, as Weft rewrote it, on the driver.
Shader compiled(std::string text, Stage stage = Stage::fragment, std::vector<Define> defines = {},
                const std::filesystem::path& folder = {});

/// Fails the test unless there is exactly one error.
Diagnostic only_error(std::string text, Stage stage = Stage::fragment);

/// A 3.30 fragment shader with the output `color`. `globals` start on line 3, and `body` two lines after them.
std::string fragment(std::string_view globals, std::string_view body = "");

template <class Variable>
Variable named(const std::vector<Variable>& variables, std::string_view name) {
    const auto found = std::ranges::find(variables, name, &Variable::name);
    REQUIRE_MESSAGE(found != variables.end(), name);
    return *found;
}

/// The variables' names with spaces between; a name in brackets is unused.
template <class Variable>
std::string listed(const std::vector<Variable>& variables) {
    std::string list;
    for (const Variable& variable : variables) {
        list += (list.empty() ? "" : " ") + (variable.used ? variable.name : "(" + variable.name + ")");
    }
    return list;
}

}  // namespace weft::test
