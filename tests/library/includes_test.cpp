#include <algorithm>
#include <cmath>
#include <numbers>

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "library/picture.h"

namespace weft::test {
namespace {

constexpr int field_side = 64;

/// The value of a vec4 expression in each pixel `p` of a float image.
Picture evaluate_glsl(const std::string& expression, Extent size = {field_side, field_side}) {
    const std::string shader = R"(#version 330 core
        #include "std/color.glsl"
        #include "std/lanczos.glsl"
        #include "std/lighting.glsl"
        #include "std/noise.glsl"
        out vec4 color;
        const vec3 X = vec3(1, 0, 0), Z = vec3(0, 0, 1), TILTED = vec3(0.6, 0, 0.8), MIRRORED = vec3(-0.6, 0, 0.8);
        void main() { vec2 p = floor(gl_FragCoord.xy); color = )" +
                               expression + "; }";
    return Picture(
        render(R"("format": "rgba32f", "passes": [{"fragment": "it.frag"}])", {{"it.frag", shader}}, {.size = size}));
}

/// Each is the arguments of a vec4, and what it must come to. They share one shader.
void check_values(const std::vector<std::pair<std::string, Rgba>>& cases) {
    std::string expression;
    for (std::size_t i = 0; i < cases.size(); ++i)
        expression += fmt::format("p.x == {}.0 ? vec4({}) : ", i, cases[i].first);
    const Picture values = evaluate_glsl(expression + "vec4(0.0)", {static_cast<int>(cases.size()), 1});
    for (int i = 0; i < std::ssize(cases); ++i) {
        INFO(cases[i].first);
        for (int channel = 0; channel < 4; ++channel) {
            CHECK(values.at(i, 0)[channel] == doctest::Approx(cases[i].second[channel]).epsilon(2e-4));
        }
    }
}

struct Spread {
    double least = 1e9;
    double most = -1e9;
    double mean = 0;
    double largest_step = 0;  ///< From a pixel to the next.
    double mean_step = 0;
};

Spread spread_of(const Picture& field, int channel) {
    constexpr double count = field_side * field_side;
    Spread spread;
    for (int i = 0; i < field_side * field_side; ++i) {
        const int x = i % field_side;
        const int y = i / field_side;
        const double value = field.at(x, y)[channel];
        spread.least = std::min(spread.least, value);
        spread.most = std::max(spread.most, value);
        spread.mean += value / count;
        for (const Rgba& next : {field.at(x + 1, y), field.at(x, y + 1)}) {
            spread.largest_step = std::max(spread.largest_step, std::abs(next[channel] - value));
            spread.mean_step += std::abs(next[channel] - value) / (2 * count);
        }
    }
    return spread;
}

}  // namespace

TEST_CASE("lanczos.glsl gives a product of two sincs, and 0 outside it") {
    constexpr int count = 1024;
    const Picture values = evaluate_glsl("vec4(lanczos3(p.x / 128.0 - 4.0))", {count, 1});
    const auto sinc = [](double x) { return x == 0 ? 1 : std::sin(std::numbers::pi * x) / (std::numbers::pi * x); };
    for (int i = 0; i < count; ++i) {
        const double x = i / 128.0 - 4;
        CHECK(std::abs(values.at(i, 0)[0] - (std::abs(x) < 3 ? sinc(x) * sinc(x / 3) : 0)) < 3e-5);
    }
}

TEST_CASE("color.glsl gives the known values") {
    check_values({
        {"luma(X), luma(Z), luminance(X), luminance(Z)", {0.299, 0.114, 0.2126, 0.0722}},
        {"srgb_to_linear(vec3(0.02, 0.5, 1)), 0", {0.001548, 0.214041, 1, 0}},
        {"linear_to_srgb(vec3(0.002, 0.18, -0.01)), 0", {0.02584, 0.461356, -0.1292, 0}},
        {"rgb_to_hsv(vec3(2, 1, 0)), 0", {1.0 / 12, 1, 2, 0}},
        {"rgb_to_hsv(vec3(0.4, 0.2, 0.8)), 0", {260.0 / 360, 0.75, 0.8, 0}},
        {"rgb_to_hsv(vec3(0.5)), 0", {0, 0, 0.5, 0}},
        {"rgb_to_hsv(vec3(0)), 0", {0, 0, 0, 0}},
        {"hsv_to_rgb(vec3(-0.5, 0.5, 1)), 0", {0.5, 1, 1, 0}},
        {"rgb_to_yiq(X), 0", {0.299, 0.5959, 0.2115, 0}},
        {"rgb_to_yiq(vec3(1)), 0", {1, 0, 0, 0}},
    });
}

TEST_CASE("each colour conversion undoes its opposite") {
    const Picture errors = evaluate_glsl(R"(vec4(
        distance(hsv_to_rgb(rgb_to_hsv(hash4(p).rgb)), hash4(p).rgb),
        distance(yiq_to_rgb(rgb_to_yiq(hash4(p).rgb)), hash4(p).rgb),
        distance(linear_to_srgb(srgb_to_linear(hash4(p).rgb)), hash4(p).rgb), 0))");
    check_pixels(errors.image(), Color{}, 1e-4);
}

TEST_CASE("lighting.glsl gives the known values") {
    check_values({
        {"lambert(Z, TILTED), lambert(Z, -TILTED), phong(Z, -Z, -Z, 2.0), blinn_phong(Z, -Z, Z, 2.0)", {0.8, 0, 0, 0}},
        {"phong(Z, TILTED, MIRRORED, 50.0), phong(Z, TILTED, Z, 2.0), phong(Z, TILTED, X, 2.0), 0", {1, 0.64, 0, 0}},
        {"blinn_phong(Z, TILTED, MIRRORED, 50.0), blinn_phong(Z, TILTED, Z, 2.0), 0, 0", {1, 0.9, 0, 0}},
        {"fresnel(1.0, 0.04), fresnel(0.5, 0.04), fresnel(0.0, 0.04), fresnel(-1.0, 0.04)", {0.04, 0.07, 1, 1}},
        // Head on, the highlight is F0 / (4 roughness^4).
        {"ggx(Z, Z, Z, vec3(1, 0.5, 0), 1.0, 0.5), 0", {4, 2, 0, 0}},
        {"ggx(Z, Z, Z, vec3(1, 0.5, 0), 0.0, 1.0), 0", {0.97, 0.49, 0.01, 0}},
        {"ggx(Z, -Z, Z, vec3(1), 0.0, 0.0), 0", {0, 0, 0, 0}},
    });
}

TEST_CASE("white metal reflects nearly all the light that falls on it, and no more") {
    // Lights over the hemisphere, each standing for the same solid angle.
    const Picture light = evaluate_glsl(R"(vec4(ggx(Z,
        vec3(sqrt(1.0 - pow((p.y + 0.5) / 64.0, 2.0)) * sin(radians(p.x * 5.625 + vec2(0, 90))), (p.y + 0.5) / 64.0),
        TILTED, vec3(1), 1.0, 0.5), 0))");
    const double reflected = 2 * spread_of(light, 0).mean;
    CHECK(reflected > 0.85);
    CHECK(reflected < 1);
}

TEST_CASE("hashes are even and unrelated between neighbours, however far from the origin") {
    for (const char* expression :
         {"hash4(p - 32.0)",
          "vec4(hash(p.x + 64.0 * p.y), hash(p + 1e6), hash(vec3(0, p)), hash(vec4(0, 0, p) * 1e-3))"}) {
        const Picture field = evaluate_glsl(expression);
        for (int channel = 0; channel < 4; ++channel) {
            const Spread spread = spread_of(field, channel);
            CHECK(spread.least >= 0);
            CHECK(spread.most < 1);
            CHECK(std::abs(spread.mean - 0.5) < 0.02);
            CHECK(std::abs(spread.mean_step - 1.0 / 3) < 0.02);
        }
    }
    check_values({{"hash(-p.y) - hash(p.y)", Rgba(0)}});
}

TEST_CASE("Perlin noise is 0 on the lattice, centred, bounded and continuous") {
    check_pixels(evaluate_glsl("vec4(perlin(p - 9.0), perlin(vec3(-3, p)), perlin(vec4(p, -p)), 0)").image(), Color{},
                 0);

    const std::string noises = "vec4(perlin({0}), perlin(vec3(0.3, {0})), perlin(vec4(0.3, -0.6, {0})), fbm({0}, 3))";
    const Picture wide = evaluate_glsl(fmt::format(fmt::runtime(noises), "(p - 32.0) * 0.37"));
    const Picture fine = evaluate_glsl(fmt::format(fmt::runtime(noises), "(p - 32.0) * 0.02"));
    for (int channel = 0; channel < 4; ++channel) {
        INFO(channel);
        const Spread spread = spread_of(wide, channel);
        CHECK(std::abs(spread.mean) < 0.03);
        CHECK(std::min(-spread.least, spread.most) > 0.35);
        CHECK(std::max(-spread.least, spread.most) <= 1);
        CHECK(spread_of(fine, channel).largest_step < 0.02 * 3);
    }
}

}  // namespace weft::test
