#pragma once

#include <filesystem>
#include <vector>

#include "assets/mesh/obj/model.h"
#include "base/diagnostics.h"
#include "base/files.h"

namespace weft::obj {

/// Reads each batch's material from the MTL files that the model names. A missing one is a warning.
std::vector<Material> read_materials(const Model& model, const std::filesystem::path& folder, FileReader& files,
                                     Diagnostics& warnings);

}  // namespace weft::obj
