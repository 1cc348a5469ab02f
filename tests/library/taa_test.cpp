#include <algorithm>
#include <cmath>

#include <doctest/doctest.h>
#include <glm/common.hpp>

#include "library/picture.h"

namespace weft::test {
namespace {

constexpr Extent taa_size{16, 12};

/// Keys's cubic with a = -1/2, which is the Catmull-Rom spline.
double keys_cubic(double distance) {
    const double d = std::abs(distance);
    return d < 1 ? (1.5 * d - 2.5) * d * d + 1 : d < 2 ? ((2.5 - 0.5 * d) * d - 4) * d + 2 : 0;
}

/// One frame of std/taa, for a scene that has all moved by the same number of pixels.
Picture resolved(const Picture& now, const Picture& history, double right, double up, double amount) {
    return {taa_size, [&](int x, int y) {
                const double from_x = x - right;
                const double from_y = y - up;
                if (from_x < -0.5 || from_y > taa_size.height - 0.5) return now.at(x, y);
                Rgba before(0);
                for (int j = y - 4; j <= y + 4; ++j) {
                    for (int i = x - 4; i <= x + 4; ++i)
                        before += keys_cubic(i - from_x) * keys_cubic(j - from_y) * history.at(i, j);
                }
                Rgba least = now.at(x, y);
                Rgba most = least;
                for (int i = 0; i < 9; ++i) {
                    least = glm::min(least, now.at(x + i % 3 - 1, y + i / 3 - 1));
                    most = glm::max(most, now.at(x + i % 3 - 1, y + i / 3 - 1));
                }
                return glm::mix(now.at(x, y), glm::clamp(before, least, most), amount);
            }};
}

}  // namespace

TEST_CASE("taa mixes in its history, moved and clamped") {
    const Files files{{"waves.frag", R"(uniform int u_frame; out vec4 color;
        void main() { color = 0.5 + 0.5 * sin(vec4(1, 2, 3, 4) * dot(gl_FragCoord.xy, vec2(0.3, 0.5)) + float(u_frame)); })"}};
    const auto waves = [](int frame) {
        return Picture(taa_size, [frame](int x, int y) {
            const double phase = 0.3 * (x + 0.5) + 0.5 * (y + 0.5);
            const auto wave = [&](int channel) { return 0.5 + 0.5 * std::sin(channel * phase + frame); };
            return Rgba(wave(1), wave(2), wave(3), wave(4));
        });
    };
    Picture expected = waves(0);
    for (int frame = 1; frame <= 3; ++frame) expected = resolved(waves(frame), expected, 1.25, -0.75, 0.8);
    const Image image = render(R"("format": "rgba32f", "attachments": {"scene": {}, "motion": {}},
        "passes": [{"fragment": "waves.frag", "color": "scene"},
                   {"fragment": "fill.frag", "uniforms": {"fill": ["1.25 / width", "-0.75 / height", 0, 0]}, "color": "motion"},
                   {"use": "std/taa", "inputs": {"source": "scene", "motion": "motion"}, "params": {"amount": 0.8}}])",
                               files, {.size = taa_size}, 3);
    check_picture(image, expected, 0.002);
}

TEST_CASE("taa brings a jittered edge to the share of each pixel that it covers") {
    const Files files{{"edge.vert", R"(#include "std/jitter.glsl"
        in vec2 a_position; uniform int u_frame; uniform vec2 u_resolution;
        void main() {
            vec2 corner = vec2(4.25, 3.75) + 40.0 * (a_position + 1.0);
            gl_Position = jittered(3.0 * vec4(2.0 * corner / u_resolution - 1.0, 0, 1), u_frame, u_resolution);
        })"}};
    const Image image = render(R"("format": "rgba32f", "attachments": {"scene": {}},
        "passes": [{"vertex": "edge.vert", "fragment": "fill.frag", "uniforms": {"fill": [1, 1, 1, 1]}, "color": "scene"},
                   {"use": "std/taa", "inputs": {"source": "scene"}, "params": {"amount": "1 / (frame + 1) * frame"}}])",
                               files, {.size = taa_size}, 15);
    // Sixteen samples measure a share to within one or two of them.
    check_picture(image,
                  Picture(taa_size,
                          [](int x, int y) {
                              return Rgba(std::clamp(x + 1 - 4.25, 0.0, 1.0) * std::clamp(y + 1 - 3.75, 0.0, 1.0));
                          }),
                  0.1);
}

TEST_CASE("motion_between gives a difference of texture coordinates") {
    const Files files{{"motion.frag", R"(#include "std/jitter.glsl"
        out vec4 color;
        void main() { color = vec4(motion_between(vec4(-2, 0, 0, 2), vec4(0, 2, 1, 4)), jitter(17) + 0.5); })"}};
    check_pixels(render(R"("passes": [{"fragment": "motion.frag"}])", files, {.size = taa_size}),
                 Color{0.5, 0.25, 0.25, 2.F / 3});
}

}  // namespace weft::test
