#pragma once

#include "optimize/kernel/writer.h"
#include "optimize/workspace.h"

namespace weft {

/// All of a generated fragment shader but the values of its blanks. Calls of one shape can share a program.
struct Shape {
    int version = 330;
    std::string declarations;
    std::string body;
    std::vector<ScalarType> blanks;
    std::vector<int> output_widths;  ///< By location; 0 for none.

    auto operator<=>(const Shape&) const = default;
};

Shape shape_of(const Workspace& workspace, const DrawCall& call, const Fragment& fragment, const ir::Draft& draft);

/// For each blank, the number to write in its place, or nothing to make it a uniform.
using Literals = std::vector<std::optional<double>>;

std::shared_ptr<const Shader> assemble(const Shape& shape, const Literals& literals, bool discards);

/// Replaces a call's bindings for its fragment stage with those that an assembled shader needs.
void rebind(DrawCall& call, const Fragment& fragment, const std::vector<ir::Blank>& blanks, const Literals& literals);

}  // namespace weft
