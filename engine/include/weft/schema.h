#pragma once

// Editors use a JSON Schema to complete and explain the keys of a graph file. This header gives that schema.

#include <string>

namespace weft {

/// Returns the text of the JSON Schema of graph files, as `weft schema` prints it.
std::string json_schema();

}  // namespace weft
