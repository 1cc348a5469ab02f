#pragma once

#include <filesystem>

#include "assets/mesh/mesh.h"
#include "base/diagnostics.h"
#include "base/files.h"

namespace weft {

/// Reads OBJ with MTL, glTF or GLB, with complete attributes. Reports warnings, and throws a Failure on an error.
Mesh read_mesh(const std::filesystem::path& path, FileReader& files, Diagnostics& warnings);

}  // namespace weft
