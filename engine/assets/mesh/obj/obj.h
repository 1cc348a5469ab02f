#pragma once

#include <memory>

#include "assets/mesh/mesh.h"
#include "base/diagnostics.h"
#include "base/files.h"

namespace weft::obj {

/// Reads a part for each material's triangles, lines and points.
Mesh read(const std::shared_ptr<const SourceFile>& file, FileReader& files, Diagnostics& warnings);

}  // namespace weft::obj
