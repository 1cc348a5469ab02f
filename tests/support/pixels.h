#pragma once

#include <functional>

#include "support/graphs.h"
#include "weft/renderer.h"

/// Rendering in tests, and judging the pixels.
namespace weft::test {

using Color = std::array<float, 4>;

/// A renderer on the tests' shared context. It optimises as for a long run, however small the graph.
Renderer open_renderer(const std::filesystem::path& graph, const Settings& settings = {},
                       const RendererOptions& options = {});

/// Draws one frame and reads it back. Any diagnostic fails the test, the optimiser's fallback included.
Image draw(Renderer& renderer, const Frame& frame = {});

/// Frame `index` of a graph file at 60 frames a second from the time of `settings.first_frame`.
Image render_file(const std::filesystem::path& graph, const Settings& settings = {}, int index = 0);

/// Renders a graph as `GraphFolder` takes it, optimised and not, checks the optimiser's promise, and returns the
/// optimised image.
Image render(std::string_view json, const Files& files = {}, const Settings& settings = {}, int index = 0);

/// An image whose pixel `x` from the left and `y` from the bottom is `color(x, y)`. `type` is uint8 or float32.
Image make_image(Extent size, const std::function<Color(int x, int y)>& color, SampleType type = SampleType::float32);

/// The share of pixels that differ by more than `tolerance` in a channel, relative to values above 1.
/// Images of different sizes differ everywhere.
double share_differing(const Image& a, const Image& b, double tolerance = 2.01 / 255);

/// At most 0.1% of pixels differ by more than 2/255.
inline bool keeps_promise(const Image& a, const Image& b) { return share_differing(a, b) <= 0.001; }

/// Checks every pixel against a formula, and tells of the first that is wrong.
void check_pixels(const Image& image, const std::function<Color(int x, int y)>& expected,
                  double tolerance = 1.01 / 255);
/// Checks that every pixel has one colour.
void check_pixels(const Image& image, Color expected, double tolerance = 1.01 / 255);

}  // namespace weft::test
