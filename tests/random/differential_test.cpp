#include <algorithm>
#include <array>

#include <doctest/doctest.h>

#include "random/comparison.h"
#include "random/random_layers.h"
#include "random/random_scene.h"
#include "random/random_stencils.h"

// Random graphs and shaders, drawn optimised and as written. Each test also checks that the optimiser rewrote a fair
// share of them, since it would pass by doing nothing. comparison.h says how to make a long run.
namespace weft::test {
namespace {

/// This is large enough for work on live uniforms to be hoisted, and has no side that is a power of two.
constexpr Extent chain_size{83, 53};

Extent size_for(std::uint32_t seed) { return seed % 3 == 0 ? Extent{64, 48} : Extent{57, 53}; }

/// Formats with wide steps make a filter's last bit show, and so does feedback.
bool magnifies_filter(const RandomGraph& graph) {
    const auto magnifies = [](std::string_view text) {
        constexpr std::array signs{"r11g11b10f", "srgb8_alpha8", R"("previous")", R"("persistent": true)"};
        return std::ranges::any_of(signs, [&](const char* sign) { return text.find(sign) != std::string::npos; });
    };
    return magnifies(graph.json) || std::ranges::any_of(graph.files, magnifies, &Files::value_type::second);
}

}  // namespace

TEST_CASE("random graphs of pooled shaders keep the optimiser's promise in every frame") {
    for_each_seed(60, {.fused = 0.25}, [](std::uint32_t seed) {
        const RandomGraph graph = random_graph(seed, Shaders::pooled);
        return compare(graph, seed, {size_for(seed), 4, magnifies_filter(graph)});
    });
}

TEST_CASE("random graphs of generated shaders keep the promise in every frame") {
    for_each_seed(8, {.fused = 0.15}, [](std::uint32_t seed) {
        return compare(random_graph(seed, Shaders::generated), seed, {size_for(seed), 4, true});
    });
}

TEST_CASE("random graphs with layers, integers and stores keep the promise in every frame") {
    for_each_seed(12, {.fused = 0.05}, [](std::uint32_t seed) {
        return compare(random_layered_graph(seed), seed, {size_for(seed), 4, true});
    });
}

TEST_CASE("random scenes of animated models keep the promise in every frame") {
    for_each_seed(8, {.fused = 0.5}, [](std::uint32_t seed) {
        return compare(random_scene(seed), seed, {size_for(seed), 4, true});
    });
}

TEST_CASE("lone generated shaders keep the promise") {
    for_each_seed(30, {.specialised = 0.3}, [](std::uint32_t seed) {
        const bool is_filtered = seed % 3 == 0;
        const Chain chain{.filter = is_filtered ? "linear" : "nearest",
                          .output = seed % 2 == 0 ? "{}" : R"({"format": "rgba32f"})"};
        return compare(random_chain(seed, chain), seed, {chain_size, 2, is_filtered});
    });
}

TEST_CASE("chains of generated shaders keep the promise, even through a threshold or a hash") {
    for_each_seed(20, {.verbatim = 0.05, .fused = 0.2}, [](std::uint32_t seed) {
        constexpr std::array formats{"rgba8", "rgba16f", "rgba8", "rgba32f", "rgba16", "r11g11b10f", "rgb10_a2"};
        const bool magnifies = seed % 3 != 0;
        const Chain chain{magnifies ? 1U : 2U, magnifies, formats.at(seed % formats.size())};
        return compare(random_chain(seed, chain), seed, {chain_size, 2});
    });
}

TEST_CASE("a verbatim kernel gives the same bits as its shader, pruned or fused") {
    for_each_seed(30, {.verbatim = 0.08, .fused = 0.03}, [](std::uint32_t seed) {
        // What the next frame inherits has no room for error.
        const Chain chain{
            .generated = 1 + seed % 2, .format = "rgba32f", .output = R"({"format": "rgba32f", "persistent": true})"};
        return compare(random_chain(seed, chain), seed, {.size = chain_size, .is_exact = true});
    });
}

TEST_CASE("random stencils keep the promise in tiles of every shape") {
    for_each_seed(24, {.tiled = 0.8}, [](std::uint32_t seed) {
        // The smaller size is less than a stencil's reach, and the larger has more than one group and one run.
        const Extent size = seed % 5 == 0 ? Extent{3, 5} : Extent{71, 67};
        return compare(random_stencils(seed), seed, {.size = size, .frames = 2, .tiles = tiles_for(seed)});
    });
}

TEST_CASE("random filtered stencils keep the promise in tiles, through halvings and doublings") {
    for_each_seed(16, {.tiled = 0.5}, [](std::uint32_t seed) {
        const Extent size = seed % 5 == 0 ? Extent{4, 6} : Extent{72, 68};
        return compare(random_stencils(seed, Stencils::filtered), seed, {size, 2, true, false, tiles_for(seed)});
    });
}

TEST_CASE("random stencils that enlarge bytes keep the promise in tiles") {
    for_each_seed(12, {.tiled = 0.5}, [](std::uint32_t seed) {
        return compare(random_stencils(seed, Stencils::enlarging), seed, {{72, 48}, 2, false, false, tiles_for(seed)});
    });
}

TEST_CASE("the tiles that a lone photo goes without change no bit") {
    for_each_seed(16, {.tiled = 0.4}, [](std::uint32_t seed) {
        const Chain chain{.generated = 2, .format = "rgba16f", .output = R"({"format": "rgba32f"})"};
        const RandomGraph graph = seed % 4 == 0   ? random_chain(seed, chain)
                                  : seed % 4 == 1 ? random_stencils(seed, Stencils::enlarging)
                                                  : random_stencils(seed);
        const std::string tiles = tiles_for(seed) + " exact";
        return compare(graph, seed, {{72, 48}, 1, false, true, tiles, tiles, true});
    });
}

TEST_CASE("random stencils with no room for error give the same bits in tiles") {
    for_each_seed(16, {.verbatim = 0.1, .tiled = 0.5}, [](std::uint32_t seed) {
        return compare(random_stencils(seed, Stencils::remembered), seed, {chain_size, 2, true, true, tiles_for(seed)});
    });
}

TEST_CASE("random graphs keep the promise in tiles of every shape") {
    for_each_seed(16, {.tiled = 0.4}, [](std::uint32_t seed) {
        const RandomGraph graph = random_graph(seed, seed % 4 == 3 ? Shaders::generated : Shaders::pooled);
        return compare(graph, seed,
                       {size_for(seed), 3, seed % 4 == 3 || magnifies_filter(graph), false, tiles_for(seed)});
    });
}

TEST_CASE("a verbatim kernel gives the same bits as its shader in a tile") {
    for_each_seed(20, {.tiled = 0.1}, [](std::uint32_t seed) {
        const Chain chain{
            .generated = 1 + seed % 2, .format = "rgba32f", .output = R"({"format": "rgba32f", "persistent": true})"};
        return compare(random_chain(seed, chain), seed,
                       {.size = chain_size, .is_exact = true, .tiles = tiles_for(seed)});
    });
}

TEST_CASE("what a timing chooses changes no bit") {
    for_each_seed(12, {.tiled = 0.4}, [](std::uint32_t seed) {
        const Chain chain{.generated = 2, .format = "rgba16f", .output = R"({"format": "rgba32f"})"};
        const RandomGraph graph = seed % 3 == 0   ? random_stencils(seed)
                                  : seed % 3 == 1 ? random_graph(seed, Shaders::pooled)
                                                  : random_chain(seed, chain);
        return compare(graph, seed, {chain_size, 2, false, true, "compute", "raster"});
    });
}

TEST_CASE("a timing does not decide whether a pass that reads an image twice is appended") {
    constexpr std::uint32_t seed = 1102;
    compare(random_graph(seed, Shaders::pooled), seed, {chain_size, 2, false, true, "compute", "raster"});
}

TEST_CASE("interleaving changes no bit") {
    for_each_seed(12, {.tiled = 0.3}, [](std::uint32_t seed) {
        const Chain chain{
            .generated = 1 + seed % 3, .format = seed % 2 ? "rgba16f" : "rgba8", .output = R"({"format": "rgba32f"})"};
        const RandomGraph graph = seed % 4 == 0 ? random_graph(seed, Shaders::pooled) : random_chain(seed, chain);
        return compare(graph, seed, {chain_size, 2, false, true, "raster interleaved", "raster"});
    });
}

}  // namespace weft::test
