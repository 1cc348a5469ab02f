#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

#include <doctest/doctest.h>

#include "support/pixels.h"
#include "support/project.h"

namespace weft::test {
namespace {

using Params = std::vector<Settings::Param>;

std::filesystem::path example(const std::string& name) { return source_dir() / "graphs/examples" / (name + ".json"); }

Image picture(const std::string& name, Extent size, const Params& params = {}, double time = 0) {
    Settings settings{.size = size, .params = params};
    settings.first_frame.time = time;
    return render_file(example(name), settings);
}

/// A pixel of the radar, measured from the centre with the shorter side as 1.
Color on_scope(const Image& image, double x, double y) {
    const auto [width, height] = image.size;
    const int side = std::min(width, height);
    return image.pixel(static_cast<int>(0.5 * width + x * side), static_cast<int>(0.5 * height + y * side));
}

/// Which of red, green and blue are strong.
std::string strong(const Color& color) {
    std::string channels;
    for (int i = 0; i < 3; ++i) {
        if (color[i] > 0.6) channels += "rgb"[i];
    }
    return channels;
}

bool is_gold(const Color& color) { return color[0] > 0.99 && std::abs(color[1] - 0.85) < 0.01 && color[2] < 0.01; }

/// Whether a path leads from the left edge to the middle without crossing gold.
bool leaks(const Image& image) {
    const auto [width, height] = image.size;
    std::vector<bool> seen(image.size.area());
    std::vector<std::array<int, 2>> open{{0, 0}};
    while (!open.empty()) {
        const auto [x, y] = open.back();
        open.pop_back();
        if (x < 0 || y < 0 || x >= width || y >= height || seen[y * width + x] || is_gold(image.pixel(x, y))) continue;
        seen[y * width + x] = true;
        open.insert(open.end(), {{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}});
    }
    return seen[height * 58 / 100 * width + width / 2];
}

}  // namespace

TEST_CASE("the radar's blips have their places, colours and radius, at any shape of screen") {
    for (const Extent size : {Extent{400, 400}, Extent{900, 400}, Extent{400, 600}}) {
        const Image image = picture("radar", size, {{"sweep", "false"}, {"hard_edges", "true"}});
        for (const double offset : {-0.012, 0.0, 0.012}) {
            CHECK(strong(on_scope(image, 0.18 + offset, 0.12)) == "g");
            CHECK(strong(on_scope(image, -0.22 + offset, -0.15)) == "r");
            CHECK(strong(on_scope(image, 0.08, 0.28 + offset)) == "rg");
        }
        CHECK(strong(on_scope(image, -0.22 + 0.018, -0.15)).empty());
        CHECK(strong(on_scope(image, -0.46, 0.02)) == "g");
        CHECK(strong(on_scope(image, 0.02, 0.459)) == "g");
    }
}

TEST_CASE("the radar's sweep turns at 0.8 radians a second, and trails 1 radian") {
    const Image with = picture("radar", {200, 200}, {}, 3);
    const Image without = picture("radar", {200, 200}, {{"sweep", "false"}}, 3);
    const auto added = [&](double angle) {
        const double x = 0.32 * std::cos(angle);
        const double y = 0.32 * std::sin(angle);
        return on_scope(with, x, y)[1] - on_scope(without, x, y)[1];
    };
    CHECK(added(2.5) == 0);
    CHECK(added(2.3) > added(1.9));
    CHECK(added(1.6) > 0);
    CHECK(added(1.35) == 0);
}

TEST_CASE("contacts are the same in one draw call as in a call each") {
    Renderer batched = open_renderer(example("contacts"), {.size = Extent{225, 175}});
    Renderer apart = open_renderer(example("contacts"), {.size = Extent{225, 175}, .params = {{"batched", "false"}}});
    CHECK(share_differing(draw(batched), draw(apart), 0) == 0);
    // The chart takes one call.
    CHECK(batched.statistics().draw_calls == 1 + 1);
    CHECK(apart.statistics().draw_calls == 1 + 1000);
}

TEST_CASE("contacts lie where seed 42 puts them, blue, red and yellow in turn") {
    const Image image = picture("contacts", {900, 700}, {{"count", "100"}});
    std::mt19937 random(42);
    const auto next = [&](int side) { return static_cast<int>(side * (0.06 + 0.88 * std::ldexp(random() >> 8, -24))); };
    for (const std::string color : {"b", "r", "rg", "b", "r", "rg"}) {
        const int x = next(900);
        CHECK(strong(image.pixel(x, next(700))) == color);
    }
}

TEST_CASE("the outline is gold, closed at its corners, and leaves the ship as it was") {
    const Image outlined = picture("outline", {360, 240});
    const Image bare = picture("outline", {360, 240}, {{"outline", "false"}});
    CHECK(!leaks(outlined));
    CHECK(leaks(bare));
    CHECK(outlined.pixel(180, 139) == bare.pixel(180, 139));
}

TEST_CASE("bloom adds twice its blurred stage to a photo of any size, by a sampler or by blending") {
    const auto photo = std::make_shared<const Image>(make_image({75, 51}, [](int x, int y) {
        const float level = std::hypot(x - 30, y - 20) < 4 ? 1 : 0.25;
        return Color{level, level, level, 1};
    }));
    const auto stage = [&](const Params& params) {
        return render_file(example("bloom"), {.params = params, .inputs = {{"", photo}}});
    };
    const Image blurred = stage({{"stage", "blur"}});
    REQUIRE(blurred.size == photo->size);
    CHECK(blurred.pixel(37, 20)[0] > 0.03);
    for (const std::string combine : {"sampler", "blend"}) {
        check_pixels(stage({{"combine", combine}}), [&](int x, int y) {
            const float level = photo->pixel(x, y)[0] + 2 * blurred.pixel(x, y)[0];
            return Color{level, level, level, 1};
        });
    }
}

TEST_CASE("bloom's glow is plain to see on its own photo") {
    const Image photo = picture("bloom", {300, 200}, {{"stage", "photo"}});
    CHECK(share_differing(photo, picture("bloom", {300, 200}), 0.15) > 0.05);
}

TEST_CASE("the fluid flows, and its pressure takes away most of its divergence") {
    const auto field = [](const std::string& name) {
        Settings settings{.size = Extent{48, 32}, .params = {{"rows", "64"}, {"rounds", "40"}}};
        settings.attachment = name;
        return render_file(example("fluid"), settings, 10);
    };
    const Image velocity = field("velocity");
    double curl = 0;
    double divergence = 0;
    for (int y = 2; y < velocity.size.height - 2; ++y) {
        for (int x = 2; x < velocity.size.width - 2; ++x) {
            const auto change = [&](int right, int up, int channel) {
                return velocity.pixel(x + right, y + up)[channel] - velocity.pixel(x - right, y - up)[channel];
            };
            curl += std::abs(change(1, 0, 1) - change(0, 1, 0));
            divergence += std::abs(change(1, 0, 0) + change(0, 1, 1));
        }
    }
    // A round jet that nothing resisted would give as much of one as of the other.
    CHECK(curl > 100);
    CHECK(divergence < 0.2 * curl);
}

TEST_CASE("repeated blurs spread a point into one Gaussian") {
    const auto point = std::make_shared<const Image>(make_image({41, 41}, [](int x, int y) {
        return Color{x == 20 && y == 20 ? 100.F : 0.F, 0, 0, 1};
    }));
    const Settings settings{.params = {{"sigma", "2"}, {"iterations", "4"}}, .inputs = {{"", point}}};
    check_pixels(
        render_file(example("blur_ping_pong"), settings),
        [](int x, int y) {
            const double falloff = std::exp(-std::pow(std::hypot(x - 20, y - 20) / 4, 2) / 2);
            return Color{static_cast<float>(100 * falloff / (32 * std::numbers::pi)), 0, 0, 1};
        },
        0.015);
}

TEST_CASE("occlusion culling leaves out most of the far towers, and changes only the map") {
    const auto city = [](const std::string& occlusion, const std::string& map, double time) {
        return picture("occlusion_culling", {301, 199}, {{"occlusion", occlusion}, {"map", map}}, time);
    };
    for (const double time : {0.0, 31.0})
        CHECK(share_differing(city("true", "false", time), city("false", "false", time), 0) == 0);
    const auto marked = [&](const std::string& occlusion) {
        const Image image = city(occlusion, "true", 0);
        int count = 0;
        for (int y = 0; y < 199; ++y) {
            for (int x = 0; x < 301; ++x) {
                const Color color = image.pixel(x, y);
                if (color[0] == 1 && std::abs(color[1] - 0.6) < 0.01 && std::abs(color[2] - 0.1) < 0.01) ++count;
            }
        }
        return count;
    };
    const int culled = marked("true");
    CHECK(culled > 0);
    CHECK(2 * culled < marked("false"));
}

TEST_CASE("the path tracer keeps earlier frames until a param changes") {
    // A frame's paths depend on its number alone, so two runs agree if they hold the same frames.
    const auto after = [](int frames, double first_bounces) {
        Renderer renderer = open_renderer(example("path_tracer"), {.size = Extent{24, 16}});
        Image image;
        for (int frame = 0; frame < frames; ++frame) {
            must(renderer.pipeline().set_param("bounces", {frame < 2 ? first_bounces : 6.0}));
            image = draw(renderer, Frame::at(frame));
        }
        return image;
    };
    const Image restarted = after(3, 1);
    CHECK(share_differing(restarted, after(3, 2), 0) == 0);
    CHECK(share_differing(restarted, after(3, 6)) > 0.5);
}

}  // namespace weft::test
