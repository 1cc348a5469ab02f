#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string_view>

#include "assets/mesh/mesh.h"
#include "base/diagnostics.h"

namespace weft {

/// Finds a file that a mesh or material file in `folder` names. Exporters write their own machine's paths, so one that
/// leads nowhere is also looked for by its last part, in any letter case, in `folder`.
std::filesystem::path find_referenced_file(std::string_view written, const std::filesystem::path& folder);

/// Calls `load`. A map that is missing or of an unknown type is a warning and gives null; a damaged one throws.
std::shared_ptr<const Image> load_map(const std::function<Image()>& load, const Location& at, Diagnostics& warnings);

/// Applies the placements of a part's maps to its texture coordinates. Before the call, set 0 is `a_texcoord` and set n
/// is `a_texcoordN`. After it, `a_texcoord` is for the first map, and each map that differs has an attribute of its
/// own.
void place_maps(MeshPart& part);

}  // namespace weft
