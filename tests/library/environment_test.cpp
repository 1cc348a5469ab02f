#include <algorithm>
#include <cmath>
#include <numbers>
#include <string>
#include <utility>

#include <doctest/doctest.h>
#include <glm/geometric.hpp>

#include "library/picture.h"
#include "support/project.h"

namespace weft::test {
namespace {

constexpr Extent panorama_size{32, 16};
constexpr double half_turn = std::numbers::pi;

/// Returns the direction that a pixel of a panorama shows.
Rgb panorama_direction(Extent size, int x, int y) {
    const double around = 2 * half_turn * ((x + 0.5) / size.width - 0.5);
    const double up = half_turn * ((y + 0.5) / size.height - 0.5);
    return {std::sin(around) * std::cos(up), std::sin(up), -std::cos(around) * std::cos(up)};
}

/// Returns a sky made of spherical harmonics of the first and second degree. A blur that is the same about every
/// direction only scales each degree, so this is also the blurred sky.
Picture harmonic_sky(Extent size, double first, double second) {
    return {size, [=](int x, int y) {
                const Rgb d = panorama_direction(size, x, y);
                return Rgba(1 + first * (0.6 * d.x + 0.8 * d.y), 1 + first * d.z, 1 + second * 2 * d.x * d.z, 1);
            }};
}

/// Returns GGX's density of facets whose normal has this cosine with the surface's.
double facet_density(double cosine, double roughness) {
    const double a2 = std::pow(roughness, 4);
    return a2 / (half_turn * std::pow(cosine * cosine * (a2 - 1) + 1, 2));
}

/// Returns the factors by which GGX's lobe scales the two degrees, which are its means of Legendre's polynomials.
std::pair<double, double> lobe_factors(double roughness) {
    if (roughness == 0) return {1, 1};
    constexpr int steps = 4000;
    Rgb sum(0);
    for (int i = 0; i < steps; ++i) {
        const double angle = half_turn / 2 * (i + 0.5) / steps;
        const double c = std::cos(angle);
        sum += facet_density(std::cos(angle / 2), roughness) * c * std::sin(angle) * Rgb(1, c, 1.5 * c * c - 0.5);
    }
    return {sum.y / sum.x, sum.z / sum.x};
}

/// Integrates the specular BRDF over a grid of directions of light, with Smith's height-correlated masking.
Rgba scale_and_bias(double facing, double roughness) {
    const auto lambda = [&](double c) { return (std::sqrt(1 + std::pow(roughness, 4) * (1 / (c * c) - 1)) - 1) / 2; };
    const Rgb eye(std::sqrt(1 - facing * facing), 0, facing);
    constexpr int steps = 128;
    Rgba sum(0, 0, 0, 1);
    for (int i = 0; i < steps; ++i) {
        const double tilt = half_turn / 2 * (i + 0.5) / steps;
        const double unmasked = 1 / (1 + lambda(facing) + lambda(std::cos(tilt)));
        for (int j = 0; j < steps; ++j) {
            // The grid is finest around the mirror direction, where a grazing view makes the lobe very narrow.
            const double along = (j + 0.5) / steps;
            const double turn = half_turn * (1 - along * along);
            const double solid_angle = std::sin(tilt) * 2 * along * std::pow(half_turn / steps, 2);
            const Rgb light(std::sin(tilt) * std::cos(turn), std::sin(tilt) * std::sin(turn), std::cos(tilt));
            const Rgb halfway = glm::normalize(light + eye);
            const double share = facet_density(halfway.z, roughness) * unmasked / (4 * facing) * solid_angle;
            const double grazing = std::pow(1 - glm::dot(eye, halfway), 5);
            sum += share * Rgba(1 - grazing, grazing, 0, 0);
        }
    }
    return sum;
}

/// Renders a graph that has the harmonic sky as `sky`, and a cube `made` with three levels for a use to fill.
Image level_made_by(const std::string& use, int level) {
    return render(R"("linear": true, "format": "rgba32f", "textures": {"sky": {"cube": true}},
        "attachments": {"made": {"cube": true, "size": [64, 64], "levels": 3}},
        "passes": [{"inputs": {"source": "sky"}, "outputs": {"cube": "made"}, )" +
                      use + R"(},
                   {"fragment": "std/panorama.frag", "inputs": {"source": "made"}, "uniforms": {"level": )" +
                      std::to_string(level) + "}}]",
                  {}, {.size = panorama_size, .inputs = {input("sky", harmonic_sky({256, 128}, 1, 1))}});
}

}  // namespace

TEST_CASE("an environment's irradiance keeps two thirds of the first harmonics and a quarter of the second") {
    check_picture(level_made_by(R"("use": "std/irradiance")", 0), harmonic_sky(panorama_size, 2.0 / 3, 0.25), 0.015);
}

TEST_CASE("each prefiltered level of an environment is blurred by GGX's lobe at its roughness") {
    for (int level = 0; level < 3; ++level) {
        INFO(level);
        const auto [first, second] = lobe_factors(level / 2.0);
        const std::string use = R"("use": "std/prefilter", "params": {"size": 64, "levels": 3, "samples": 256})";
        check_picture(level_made_by(use, level), harmonic_sky(panorama_size, first, second), 0.02);
    }
}

TEST_CASE("the BRDF table for an environment is the integral of GGX") {
    // The lowest row has a roughness of 1/4, whose lobe is still wide enough for the grid.
    constexpr Extent size{6, 2};
    const Picture expected(size, [&](int x, int y) { return scale_and_bias((x + 0.5) / 6, (y + 0.5) / 2); });
    check_picture(render(R"("format": "rgba32f", "passes": [{"use": "std/brdf_table"}])", {}, {.size = size}), expected,
                  0.01);
}

TEST_CASE("a still environment is prepared once, however the model moves") {
    Renderer renderer = open_renderer(source_dir() / "graphs/examples/model.json", {.size = Extent{48, 32}});
    const auto steps_in = [&](int frame) {
        draw(renderer, Frame::at(frame));
        return renderer.statistics().steps_run;
    };
    // Six faces of irradiance, six for each of six levels, and the table are left out after the first frame.
    const std::size_t first = steps_in(0);
    for (int frame = 1; frame <= 3; ++frame) {
        const std::size_t later = steps_in(frame);
        CHECK(later + 43 <= first);
        CHECK(later < 6);
    }
}

}  // namespace weft::test
