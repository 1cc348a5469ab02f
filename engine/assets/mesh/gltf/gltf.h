#pragma once

#include <filesystem>
#include <string>

#include "assets/mesh/mesh.h"
#include "base/diagnostics.h"
#include "base/files.h"

namespace weft::gltf {

/// Reads a part for each primitive in the default scene of a glTF or GLB file, placed by its nodes.
Mesh read(std::string bytes, const std::filesystem::path& path, FileReader& files, Diagnostics& warnings);

}  // namespace weft::gltf
