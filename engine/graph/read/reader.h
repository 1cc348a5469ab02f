#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>

#include "graph/graph.h"
#include "graph/read/description.h"

namespace weft {

/// These files stand in for the root graph's meshes of their names. An empty name is the first mesh.
using GivenMeshes = std::map<std::string, std::filesystem::path>;

/// Reads a graph, the graphs that it uses, and the shader texts, meshes and tables that they name.
/// After errors it returns what it could read, with the wrong parts marked broken, or null if that is nothing.
/// Each graph file is first offered to `describe`.
std::shared_ptr<const Graph> read_graph(const std::filesystem::path& path, Resources& resources,
                                        Diagnostics& diagnostics, const Describer& describe = {},
                                        const GivenMeshes& given_meshes = {});

}  // namespace weft
