#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

#include <doctest/doctest.h>

#include "random/random_graph.h"
#include "support/pixels.h"

namespace weft::test {
namespace {

std::uint32_t from_environment(const char* name, std::uint32_t usual) {
    const char* text = std::getenv(name);
    return text ? std::strtoul(text, nullptr, 10) : usual;
}

std::shared_ptr<const Image> photo(Extent size, int variant) {
    const auto color = [variant](int x, int y) {
        const auto wave = [&](double across, double up) {
            return static_cast<float>(0.5 + 0.5 * std::sin(across * x + up * y + variant));
        };
        return Color{wave(0.9, 0.2), wave(0.13, 1.7), wave(2.3, 2.9), wave(0.21, 0.17)};
    };
    return std::make_shared<Image>(make_image(size, color, SampleType::uint8));
}

/// Unless a side is a power of two, llvmpipe's linear filter is a little off at a texel's centre, and the graph as
/// written with it. Formats with wide steps would make that show, and so would feedback.
Extent size_for(const RandomGraph& graph, std::uint32_t seed) {
    const auto magnifies = [](std::string_view text) {
        constexpr std::array signs{"r11g11b10f", "srgb8_alpha8", R"("previous")", R"("persistent": true)"};
        return std::ranges::any_of(signs, [&](const char* sign) { return text.find(sign) != std::string::npos; });
    };
    if (magnifies(graph.json) || std::ranges::any_of(graph.files, magnifies, &Files::value_type::second))
        return {64, 64};
    return seed % 3 == 0 ? Extent{64, 48} : Extent{57, 53};
}

/// What a user does between frames.
void act(Pipeline& pipeline, std::uint32_t seed, int frame, Extent size) {
    if (frame == 2 && seed % 2 == 0) must(pipeline.set_param("level", {0.17}));
    if (frame == 2 && seed % 3 == 0) must(pipeline.set_param("flag", {0}));
    if (frame == 2 && seed % 5 == 0) must(pipeline.set_texture("photo", photo(size, 1)));
    if (frame >= 2 && seed % 7 == 0) must(pipeline.set_param("count", {frame == 2 ? 3.0 : 0.0}));
    if (frame == 3 && seed % 4 == 0) must(pipeline.set_param("level", {0.93}));
}

void compare_frames(std::uint32_t seed) {
    const RandomGraph graph = random_graph(seed);
    const GraphFolder folder(graph.json, graph.files);
    const char* keep = std::getenv("WEFT_RANDOM_KEEP");
    if (keep) std::filesystem::copy(folder.path(), keep);
    INFO("WEFT_RANDOM_SEED=" << seed << "\n" << graph.json);

    const Extent size = size_for(graph, seed);
    const std::vector<Settings::Input> inputs{{"photo", photo(size, 0)}};
    Renderer optimised = open_renderer(folder.graph(), {.inputs = inputs}, {.reuse = seed % 4 != 1});
    Renderer as_written = open_renderer(folder.graph(), {.inputs = inputs, .optimize = false});
    for (int frame = 0; frame < 4; ++frame) {
        act(optimised.pipeline(), seed, frame, size);
        act(as_written.pipeline(), seed, frame, size);
        const Image ours = draw(optimised, Frame::at(frame));
        const Image oracle = draw(as_written, Frame::at(frame));
        if (keep) {
            must(save_image(ours, std::filesystem::path(keep) / "optimised.png"));
            must(save_image(oracle, std::filesystem::path(keep) / "as_written.png"));
        }
        const double differing = share_differing(ours, oracle);
        CHECK_MESSAGE(differing <= 0.001, "in frame " << frame);
        if (differing > 0.001) return;
    }
}

}  // namespace

// For a long run, set WEFT_RANDOM_GRAPHS. To look at a failure, set WEFT_RANDOM_SEED to it, WEFT_RANDOM_GRAPHS to 1,
// and WEFT_RANDOM_KEEP to a new folder for its files and images.
TEST_CASE("random graphs keep the optimiser's promise in every frame") {
    const std::uint32_t first = from_environment("WEFT_RANDOM_SEED", 0);
    for (std::uint32_t seed = first; seed < first + from_environment("WEFT_RANDOM_GRAPHS", 60); ++seed) {
        CHECK_NOTHROW(compare_frames(seed));
    }
}

}  // namespace weft::test
