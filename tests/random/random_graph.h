#pragma once

#include <cstdint>
#include <string>

#include "support/graphs.h"

namespace weft::test {

/// A valid graph that uses the format at random. It has the texture `photo`, and the params `level` (a float from 0
/// to 1), `flag` (a bool) and `count` (an int from 0 to 3). Its shaders do not magnify last-bit differences.
struct RandomGraph {
    std::string json;
    Files files;
};

RandomGraph random_graph(std::uint32_t seed);

}  // namespace weft::test
