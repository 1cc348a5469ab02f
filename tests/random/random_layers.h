#pragma once

#include <cstdint>

#include "random/random_graph.h"

namespace weft::test {

/// Returns a graph that mixes ordinary passes with layers, levels, integers, borders, stores and lists of blends.
RandomGraph random_layered_graph(std::uint32_t seed);

}  // namespace weft::test
