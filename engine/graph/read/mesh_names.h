#pragma once

#include <optional>
#include <string_view>

#include "graph/read/syntax.h"

/// These functions read the dotted names that stand for something about a mesh, such as "ship.radius".
namespace weft::syntax {

/// Returns the constant that "MESH.min", ".max", ".center" or ".radius" stands for, or nothing if `mesh` names no mesh.
/// It throws an ExpressionError for any other member.
std::optional<Value> mesh_measure(std::string_view mesh, std::string_view member, Graph& graph);

/// Reads an entry of `storage`: a buffer's name, or "MESH.vertices", ".indices" or ".materials". Each of those three
/// adds a read-only buffer to the graph when it is first named.
Syntax<Ref<Buffer>> stored_buffer();

}  // namespace weft::syntax
