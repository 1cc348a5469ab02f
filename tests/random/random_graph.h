#pragma once

#include <cstdint>
#include <string>

#include "support/graphs.h"

namespace weft::test {

/// A valid graph that uses the format at random. It has the texture `photo`, and the params `level` (a float from 0
/// to 1), `flag` (a bool) and `count` (an int from 0 to 3).
struct RandomGraph {
    std::string json;
    Files files;
};

enum class Shaders {
    /// They come from a fixed pool, and do not magnify last-bit differences.
    pooled,
    /// Most are generated, or magnify what they read.
    generated
};

RandomGraph random_graph(std::uint32_t seed, Shaders shaders);

/// A row of full-screen passes, each of which reads the one before it.
struct Chain {
    /// This many passes have generated shaders.
    std::size_t generated = 1;
    bool ends_in_magnifier = false;
    /// The attachment between the passes has this format.
    std::string format = "rgba8";
    std::string filter = "nearest";
    /// This is the output's declaration, in JSON.
    std::string output = "{}";
};

RandomGraph random_chain(std::uint32_t seed, const Chain& chain);

}  // namespace weft::test
