#pragma once

#include <cstdint>

#include "graph/graph.h"

/// These functions limit what a graph's few lines can multiply out to. Each function throws a Failure past its limit.
namespace weft {

/// Adds the draw calls of one run of a pass to `total`: one for each part of each draw's mesh.
void count_draw_calls(const Graph& graph, const Pass& pass, const Location& blamed, std::int64_t& total);

/// Makes the meshes of the shapes that some pass draws. `cells` is the sum over all the graphs that are being read.
void make_drawn_shapes(Graph& graph, std::int64_t& cells);

}  // namespace weft
