#pragma once

#include <filesystem>
#include <memory>

#include "base/diagnostics.h"
#include "graph/graph.h"

/// Preset files: { "version": 1, "params": { "sigma": 4, "look": "sepia", "tint": [1, 0.5, 0] } }.
namespace weft {

/// A value for each of the graph's params: the preset's, or its default where the preset has none or a wrong one.
IdVector<ParamValue, Param> read_preset(const std::shared_ptr<const SourceFile>& file, const Graph& graph,
                                        Diagnostics& diagnostics);

/// Throws a Failure, and leaves an existing file as it was.
void write_preset(const std::filesystem::path& path, const Graph& graph, const IdVector<ParamValue, Param>& values);

}  // namespace weft
