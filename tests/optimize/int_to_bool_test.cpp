#include <bit>

#include <doctest/doctest.h>

#include "support/pixels.h"

namespace weft::test {

TEST_CASE("a shader that converts an int to a bool is optimised") {
    const Image image = render(R"("size": [8, 1], "passes": [{"fragment": "bits.frag", "uniforms": {"count": 3}}])",
                               {{"bits.frag", R"(#version 330 core
        out vec4 result;
        uniform int count;
        void main() {
            result = vec4(0, 0, 0, 1);
            for (int i = 0; i < count; ++i) result.r += 0.2 * float(bool(int(gl_FragCoord.x) & (1 << i)));
        })"}});
    check_pixels(image, [](int x, int) {
        return Color{0.2F * static_cast<float>(std::popcount(static_cast<unsigned>(x))), 0, 0, 1};
    });
}

}  // namespace weft::test
