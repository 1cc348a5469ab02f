#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include <doctest/doctest.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/gtx/color_space.hpp>
#include <glm/matrix.hpp>

#include "library/picture.h"
#include "support/gl.h"

namespace weft::test {
namespace {

using Params = std::vector<Settings::Param>;
using Formula = std::function<Rgba(const Picture& source, int x, int y)>;

constexpr Extent source_size{23, 14};
/// Scaling between the two takes weights that even a GPU's filtering has exactly.
constexpr Extent other_size{92, 7};
constexpr double close_enough = 1e-3;

/// Runs an effect on HDR colours with alpha: alone at their size, and through a use at another.
void check_effect(const std::string& name, const Params& params, const Formula& formula) {
    const Picture source = speckles(source_size, 1.5);
    const auto expected = [&](Extent size) {
        const Picture scaled = source.scaled(size);
        return Picture(size, [&](int x, int y) { return formula(scaled, x, y); });
    };
    INFO(name);
    check_picture(render_file("std/" + name, {.params = params, .inputs = {input("", source)}}), expected(source_size),
                  close_enough);

    std::string given;
    for (const Settings::Param& param : params) {
        given += (given.empty() ? "\"" : ", \"") + param.name + "\": \"" + param.value + '"';
    }
    const GraphFolder user(R"("textures": {"photo": {}}, "passes": [{"use": "std/)" + name +
                           R"(", "inputs": {"source": "photo"}, "params": {)" + given + "}}]");
    check_picture(render_file(user.graph(), {.size = other_size, .inputs = {input("", source)}}), expected(other_size),
                  close_enough);
}

/// For an effect that changes each colour by itself, and keeps alpha.
void check_colors(const std::string& name, const Params& params, const std::function<Rgb(const Rgba&)>& formula) {
    check_effect(name, params, [&](const Picture& source, int x, int y) {
        return Rgba(formula(source.at(x, y)), source.at(x, y).a);
    });
}

/// For an effect that only moves pixels. `from` is given a pixel's centre, and says where its colour comes from.
void check_warp(const std::string& name, Settings settings, const std::function<glm::dvec2(glm::dvec2)>& from) {
    const Picture source = speckles({20, 15}, 1.5);
    settings.size = {40, 30};
    settings.inputs = {input("", source)};
    const Picture expected(*settings.size, [&](int x, int y) {
        const glm::dvec2 place = from({x + 0.5, y + 0.5}) / 2.0 - 0.5;
        return source.between(place.x, place.y);
    });
    check_picture(render_file("std/" + name, settings), expected, close_enough + 3 * filtering_error());
}

}  // namespace

TEST_CASE("copy, greyscale, invert and night_vision follow their formulas") {
    check_colors("copy", {}, [](const Rgba& c) { return Rgb(c); });
    check_colors("greyscale", {}, [](const Rgba& c) { return Rgb(luma_of(c)); });
    check_colors("invert", {}, [](const Rgba& c) { return 1.0 - Rgb(c); });
    check_colors("night_vision", {}, [](const Rgba& c) { return Rgb(0.05, 1.35 * luma_of(c) + 0.05, 0.05); });
}

TEST_CASE("sepia keeps luma, and replaces I and Q") {
    const glm::dmat3 to_yiq(0.299, 0.596, 0.211, 0.587, -0.274, -0.523, 0.114, -0.322, 0.312);
    check_colors("sepia", {}, [&](const Rgba& c) { return glm::inverse(to_yiq) * Rgb(luma_of(c), 0.08, -0.015); });
}

TEST_CASE("hue_shift turns hue in HSV") {
    check_colors("hue_shift", {{"amount", "0"}}, [](const Rgba& c) { return Rgb(c); });
    check_colors("hue_shift", {{"amount", "1"}}, [](const Rgba& c) { return Rgb(c); });
    check_colors("hue_shift", {{"amount", "0.333333"}}, [](const Rgba& c) { return Rgb(c.b, c.r, c.g); });
    check_colors("hue_shift", {{"amount", "-0.1"}}, [](const Rgba& c) {
        glm::vec3 hsv = glm::hsvColor(glm::vec3(c));
        hsv.x = std::fmod(hsv.x + 324.F, 360.F);
        return Rgb(glm::rgbColor(hsv));
    });
}

TEST_CASE("vignette darkens by the square of the distance from the centre") {
    check_effect("vignette", {}, [](const Picture& source, int x, int y) {
        const double d = std::hypot((x + 0.5) / source.size().width - 0.5, (y + 0.5) / source.size().height - 0.5);
        return source.at(x, y) * Rgba(Rgb(std::max(0.0, 1 - 2.5 * d * d)), 1);
    });
}

TEST_CASE("quantize rounds down, and leaves a value that is on a step") {
    check_colors("quantize", {{"levels", "2"}}, [](const Rgba& c) { return glm::floor(Rgb(c) * 2.0) / 2.0; });

    const Picture bytes({256, 1}, [](int x, int) { return Rgba(x / 255.0); });
    const Picture expected({256, 1},
                           [](int x, int) { return Rgba(Rgb(std::floor(x * 10 / 255.0)) / 10.0, x / 255.0); });
    check_picture(render_file("std/quantize", {.inputs = {input("", bytes, SampleType::uint8)}}), expected, 0.51 / 255);
}

TEST_CASE("mosaic fills each square with its middle pixel, also where an edge cuts it short") {
    for (const int cell : {1, 3, 4, 100}) {
        const auto middle = [cell](int i, int side) {
            const int first = i - i % cell;
            return (first + std::min(first + cell, side)) / 2;
        };
        check_effect("mosaic", {{"cell", std::to_string(cell)}}, [&](const Picture& source, int x, int y) {
            return source.at(middle(x, source.size().width), middle(y, source.size().height));
        });
    }
}

TEST_CASE("wobble shifts by a sine wave that moves with time") {
    const Params params{{"amount", "3"}, {"speed", "2"}, {"wavelength", "25"}};
    check_warp("wobble", {.params = params, .first_frame = {.time = 10000}}, [](glm::dvec2 p) {
        const auto wave = [](double pixels) { return 3 * std::sin(2 * std::numbers::pi * pixels / 25 + 20000); };
        return p + glm::dvec2(wave(p.y), wave(p.x));
    });
}

TEST_CASE("swirl twists counter-clockwise, fading to nothing at 0.4 of the shorter side") {
    check_warp("swirl", {.params = {{"angle", "90"}}}, [](glm::dvec2 p) {
        const glm::dvec2 centre(20, 15);
        const double distance = glm::distance(p, centre);
        const double twist = std::numbers::pi / 2 * std::pow(std::max(1 - distance / 12, 0.0), 2);
        const double angle = std::atan2(p.y - centre.y, p.x - centre.x) - twist;
        return centre + distance * glm::dvec2(std::cos(angle), std::sin(angle));
    });
    check_warp("swirl", {.params = {{"radius", "0"}}}, [](glm::dvec2 p) { return p; });
}

TEST_CASE("edges, sobel and box_blur weigh a pixel's neighbours, and repeat the border") {
    // A source of their own size, since past the border a scaled one has more detail than its copy.
    const Picture source = speckles(source_size, 1.5);
    const auto check = [&](const std::string& name, const std::function<Rgba(int, int)>& formula) {
        INFO(name);
        check_picture(render_file(name, {.inputs = {input("", source)}}), {source_size, formula}, close_enough);
    };
    const auto slope = [&](int x, int y, int dx, int dy) {
        return luma_of(source.at(x + dx, y + dy)) - luma_of(source.at(x - dx, y - dy));
    };
    check("std/edges", [&](int x, int y) {
        return Rgba(Rgb(6 * std::hypot(slope(x, y, 1, 0), slope(x, y, 0, 1))), source.at(x, y).a);
    });
    check("std/sobel", [&](int x, int y) {
        const double across = slope(x, y - 1, 1, 0) + 2 * slope(x, y, 1, 0) + slope(x, y + 1, 1, 0);
        const double up = slope(x - 1, y, 0, 1) + 2 * slope(x, y, 0, 1) + slope(x + 1, y, 0, 1);
        return Rgba(Rgb(std::hypot(across, up)), source.at(x, y).a);
    });
    check("std/box_blur", [&](int x, int y) {
        Rgba sum(0);
        for (int i = 0; i < 81; ++i) sum += source.at(x + i % 9 - 4, y + i / 9 - 4);
        return sum / 81.0;
    });
}

TEST_CASE("neighbours are a pixel of the output apart, whatever the source's size") {
    const Picture ramp({16, 4}, [](int x, int) { return Rgba(Rgb(x / 16.0), 1); });
    const Settings settings{.size = Extent{64, 4}, .inputs = {input("", ramp)}};
    CHECK(render_file("std/edges", settings).pixel(30, 2)[0] == doctest::Approx(6 * 2 / 64.0).epsilon(1e-4));
    CHECK(render_file("std/sobel", settings).pixel(30, 2)[0] == doctest::Approx(4 * 2 / 64.0).epsilon(1e-4));
}

TEST_CASE("mix cross-fades images of any sizes") {
    const Picture source = speckles(source_size, 2);
    const Picture other = speckles(other_size, 2, 2);
    const Picture scaled = other.scaled(source_size);
    Settings settings{.inputs = {input("source", source), input("other", other)}};
    for (const double amount : {0.5, 0.2}) {
        if (amount != 0.5) settings.params = {{"amount", std::to_string(amount)}};
        const Picture mixed(source_size,
                            [&](int x, int y) { return glm::mix(source.at(x, y), scaled.at(x, y), amount); });
        check_picture(render_file("std/mix", settings), mixed, close_enough);
    }
}

TEST_CASE("cutoff keeps what is bright") {
    check_colors("cutoff", {}, [](const Rgba& c) { return Rgb(bright_part(c, 0.7)); });
    check_colors("cutoff", {{"threshold", "1.1"}}, [](const Rgba& c) { return Rgb(bright_part(c, 1.1)); });
}

TEST_CASE("tonemap applies the exposure and then its curve") {
    const auto hable = [](Rgb x) {
        return (x * (0.15 * x + 0.05) + 0.004) / (x * (0.15 * x + 0.5) + 0.06) - 0.02 / 0.3;
    };
    const auto check = [](const std::string& curve, const std::function<Rgb(Rgb)>& formula) {
        check_colors("tonemap", {{"curve", curve}, {"exposure", "5"}},
                     [&](const Rgba& c) { return glm::min(formula(5.0 * Rgb(c)), 1.0); });
        const Picture extremes({1, 1},
                               [](int, int) { return Rgba(std::numeric_limits<double>::infinity(), -3, 1e30, 1); });
        const Settings settings{.params = {{"curve", curve}}, .inputs = {input("", extremes)}};
        check_pixels(render_file("std/tonemap", settings), Color{1, 0, 1, 1});
    };
    check("clamp", [](Rgb x) { return x; });
    check("reinhard", [](Rgb x) { return x / (1.0 + x); });
    check("aces", [](Rgb x) { return (2.51 * x * x + 0.03 * x) / (2.43 * x * x + 0.59 * x + 0.14); });
    check("filmic", [&](Rgb x) { return hable(2.0 * x) / hable(Rgb(11.2)); });
}

TEST_CASE("motion_blur starts from its source, fades all the way, and forgets a NaN") {
    Renderer renderer = open_renderer("std/motion_blur", {.inputs = {input("", speckles({2, 2}))}});
    int frame = 0;
    const auto show = [&](double value) {
        const Picture flat({2, 2}, [=](int, int) { return Rgba(value, 0.5, 0, 0.25); });
        must(renderer.pipeline().set_texture("", input("", flat).source));
        return draw(renderer, Frame::at(frame++));
    };
    check_pixels(show(2), Color{2, 0.5, 0, 0.25}, 1e-6);
    for (int i = 1; i < 40; ++i) check_pixels(show(0), Color{2 * std::pow(0.8F, 1.F * i), 0.5, 0, 0.25}, 1e-5);
    show(std::nan(""));
    check_pixels(show(1), Color{1, 0.5, 0, 0.25}, 1e-6);
}

TEST_CASE("fxaa brings a jagged edge nearer to its true coverage, and leaves flat areas alone") {
    constexpr Extent size{48, 48};
    for (const double degrees : {7.0, 20.0, 100.0, 165.0, 250.0}) {
        INFO(degrees);
        const glm::dvec2 normal(std::cos(glm::radians(degrees)), std::sin(glm::radians(degrees)));
        const auto half_plane = [&](int samples) {
            return Picture(size, [&](int x, int y) {
                double covered = 0;
                for (int i = 0; i < samples * samples; ++i) {
                    const glm::dvec2 within = (glm::dvec2(i % samples, i / samples) + 0.5) / (1.0 * samples);
                    covered += glm::dot(glm::dvec2(x, y) + within - 24.1, normal) > 0 ? 1 : 0;
                }
                return Rgba(Rgb(covered / (samples * samples)), 0.5);
            });
        };
        const Picture jagged = half_plane(1);
        const Picture truth = half_plane(6);
        const Picture smoothed(render_file("std/fxaa", {.inputs = {input("", jagged)}}));
        CHECK(psnr(smoothed, truth) > psnr(jagged, truth) + 6);
        CHECK(smoothed.at(2, 2) == jagged.at(2, 2));
        CHECK(smoothed.at(24, 24).a == doctest::Approx(0.5));
    }
}

}  // namespace weft::test
