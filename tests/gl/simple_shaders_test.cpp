// Shaders that only multiply textures and uniforms are those that llvmpipe would give to its inexact "linear"
// rasteriser (see gl/context/llvmpipe.h).
#include <doctest/doctest.h>

#include "support/compute.h"
#include "support/pixels.h"

namespace weft::test {

TEST_CASE("a shader that only multiplies gets each of its uniforms, at full precision") {
    const GraphFolder folder(
        R"("size": [256, 256], "passes": [{"fragment": "product.frag",
            "uniforms": {"a": [0.999, 0.7, "time", 1], "b": [0.999, 0.5, 0.9, 1]}}])",
        {{"product.frag", fragment_giving("uniform vec4 a, b;", "a * b")}});
    Renderer renderer = open_renderer(folder.graph(), {.optimize = false});
    // llvmpipe never takes the short cut in a context's first draw.
    for (const float time : {0.25F, 0.75F}) {
        check_pixels(draw(renderer, {.time = time}), {0.999F * 0.999F, 0.35F, 0.9F * time, 1}, 0.51 / 255);
    }
}

}  // namespace weft::test
