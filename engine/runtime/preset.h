#pragma once

#include <filesystem>
#include <memory>

#include "base/diagnostics.h"
#include "runtime/param_table.h"

/// A preset file looks like { "version": 1, "params": { "sigma": 4, "look": "sepia", "tint": [1, 0.5, 0] } }.
namespace weft {

/// Returns the preset's value for each of the graph's params, or the default where it has none or a wrong one.
IdVector<ParamValue, Param> read_preset(const std::shared_ptr<const SourceFile>& file, const Graph& graph,
                                        Diagnostics& diagnostics);

/// If writing fails, this throws a Failure and leaves an existing file as it was.
void write_preset(const std::filesystem::path& path, const ParamTable& params);

}  // namespace weft
