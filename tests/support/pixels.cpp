#include "support/pixels.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "support/gl.h"

namespace weft::test {
namespace {

bool is_close(const Color& a, const Color& b, double tolerance) {
    return std::equal(a.begin(), a.end(), b.begin(), [tolerance](float p, float q) {
        return p == q || (std::isnan(p) && std::isnan(q)) ||
               std::abs(p - q) <= tolerance * std::max(1.F, std::min(std::abs(p), std::abs(q)));
    });
}

}  // namespace

Renderer open_renderer(const std::filesystem::path& graph, const Settings& settings, const RendererOptions& options) {
    require_gl();
    return must(Renderer::create(must(Pipeline::load(graph, settings)), options));
}

Image draw(Renderer& renderer, const Frame& frame) {
    const Status status = renderer.render(frame);
    if (!status.diagnostics.empty()) throw std::runtime_error(printed(status.diagnostics));
    return must(renderer.read());
}

Image render_file(const std::filesystem::path& graph, const Settings& settings, int index) {
    Renderer renderer = open_renderer(graph, settings);
    const auto frame = [&](int i) { return Frame::at(i, 60, settings.first_frame.time); };
    for (int i = 0; i < index && renderer.pipeline().remembers(); ++i) must(renderer.render(frame(i)));
    return draw(renderer, frame(index));
}

Image render(std::string_view json, const Files& files, const Settings& settings, int index) {
    const GraphFolder folder(json, files);
    Image image = render_file(folder.graph(), settings, index);
    if (settings.optimize) {
        Settings as_written = settings;
        as_written.optimize = false;
        CHECK_MESSAGE(keeps_promise(image, render_file(folder.graph(), as_written, index)),
                      "optimising changed the image");
    }
    return image;
}

Image make_image(Extent size, const std::function<Color(int, int)>& color, SampleType type) {
    Image image{size, type};
    image.pixels.resize(image.row_bytes() * size.height);
    std::byte* next = image.pixels.data();
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            for (const float channel : color(x, y)) {
                if (type == SampleType::float32) {
                    std::memcpy(next, &channel, sizeof(channel));
                } else {
                    *next = static_cast<std::byte>(std::lround(std::clamp(channel, 0.F, 1.F) * 255));
                }
                next += sample_bytes(type);
            }
        }
    }
    return image;
}

double share_differing(const Image& a, const Image& b, double tolerance) {
    if (a.size != b.size) return 1;
    if (a.type == b.type && a.pixels.size() == b.pixels.size() &&
        std::memcmp(a.pixels.data(), b.pixels.data(), a.pixels.size()) == 0)
        return 0;
    double differing = 0;
    for (int y = 0; y < a.size.height; ++y) {
        for (int x = 0; x < a.size.width; ++x) differing += is_close(a.pixel(x, y), b.pixel(x, y), tolerance) ? 0 : 1;
    }
    return differing / static_cast<double>(a.size.area());
}

void check_pixels(const Image& image, const std::function<Color(int, int)>& expected, double tolerance) {
    std::string first_wrong;
    for (int y = 0; y < image.size.height && first_wrong.empty(); ++y) {
        for (int x = 0; x < image.size.width && first_wrong.empty(); ++x) {
            if (is_close(image.pixel(x, y), expected(x, y), tolerance)) continue;
            first_wrong = fmt::format("pixel ({}, {}) is ({}), not ({})", x, y, fmt::join(image.pixel(x, y), ", "),
                                      fmt::join(expected(x, y), ", "));
        }
    }
    CHECK(image.size.area() > 0);
    CHECK_MESSAGE(first_wrong.empty(), first_wrong);
}

void check_pixels(const Image& image, Color expected, double tolerance) {
    check_pixels(
        image, [expected](int, int) { return expected; }, tolerance);
}

}  // namespace weft::test
