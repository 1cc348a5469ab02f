#pragma once

#include <filesystem>
#include <vector>

#include "assets/obj/model.h"
#include "base/diagnostics.h"
#include "base/files.h"

namespace weft::obj {

/// The material of each of a model's batches, from the MTL files that it names. What is missing is a warning.
std::vector<Material> read_materials(const Model& model, const std::filesystem::path& folder, FileReader& files,
                                     Diagnostics& warnings);

}  // namespace weft::obj
