#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "random/random_graph.h"
#include "weft/image.h"

namespace weft::test {

/// How a graph is compared with itself as written.
struct Comparison {
    Extent size;
    int frames = 1;
    /// The graph may magnify the last bit of a linear filter, which is a little off at a texel's centre. Optimised
    /// reads are exact there, so the oracle is given nearest filters for them, and is otherwise as written.
    bool magnifies_filter = false;
    /// Every value must be equal. Otherwise the optimiser's promise must hold.
    bool is_exact = false;
    /// The optimiser is forced to make these choices, as `ForcedTiles` takes them.
    std::string tiles;
    /// If this is not empty, the oracle is optimised too, with these choices.
    std::string tiles_of_oracle;
    /// The oracle is optimised as for a lone photo.
    bool oracle_is_one_frame = false;
};

/// What the optimiser did to a graph in its first frame.
struct Rewrites {
    bool specialised = false;
    /// A verbatim kernel ran, alone or fused.
    bool verbatim = false;
    bool fused = false;
    /// A full-screen step ran as a compute shader.
    bool tiled = false;
    bool appended = false;
    bool narrowed = false;
};

/// Gives choices to force, which between the seeds cover both axes, both schedules and blocks of many sizes.
std::string tiles_for(std::uint32_t seed);

/// Draws the graph optimised and not, while a user changes its params and its photo, and checks every frame.
Rewrites compare(const RandomGraph& graph, std::uint32_t seed, const Comparison& comparison);

/// The shares of a run's graphs that had each kind of rewrite.
struct Shares {
    double specialised = 0;
    double verbatim = 0;
    double fused = 0;
    double tiled = 0;
    double appended = 0;
    double narrowed = 0;
};

/// Runs a test for `usual_count` seeds from 0, unless WEFT_RANDOM_GRAPHS and WEFT_RANDOM_SEED say otherwise. If
/// WEFT_RANDOM_KEEP names a folder, each graph that fails is saved under it, with its photo and both images.
/// The usual seeds, and any long run, must have at least the `least` shares.
void for_each_seed(std::uint32_t usual_count, const Shares& least,
                   const std::function<Rewrites(std::uint32_t seed)>& test);

}  // namespace weft::test
