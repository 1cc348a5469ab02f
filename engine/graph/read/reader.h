#pragma once

#include <filesystem>
#include <memory>

#include "graph/graph.h"
#include "graph/read/description.h"

namespace weft {

/// Reads a graph, the graphs that it uses, and the shader texts, meshes and tables that they name.
/// After errors it returns what it could read, with the wrong parts marked broken, or null if that is nothing.
/// Each graph file is first offered to `describe`.
std::shared_ptr<const Graph> read_graph(const std::filesystem::path& path, Resources& resources,
                                        Diagnostics& diagnostics, const Describer& describe = {});

}  // namespace weft
