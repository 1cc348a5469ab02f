#pragma once

#include <string>

namespace weft {

/// The JSON Schema of graph files, with which editors complete and explain keys.
std::string json_schema();

}  // namespace weft
