#include <doctest/doctest.h>

#include "support/pixels.h"

namespace weft::test {

TEST_CASE("a graph whose optimised plan cannot be used runs as written, with a warning") {
    // Keeping the still pass's result takes a second attachment, for which there is no room.
    const GraphFolder folder(R"("size": [64, 64], "passes": [{"fragment": "expensive.frag"},
        {"fragment": "fill.frag", "uniforms": {"fill": ["time", 0, 0, 0]}, "blend": "add"}])",
                             {{"expensive.frag", R"(#version 330
        in vec2 v_texcoord; out vec4 color;
        void main() {
            float x = v_texcoord.x;
            for (int i = 0; i < 50; ++i) x = cos(x);
            color = vec4(0, x, 0, 1);
        })"}});
    Renderer renderer = open_renderer(folder.graph(), {.max_memory = 64 * 64 * 4});
    const Status status = renderer.render(Frame::at(30));
    REQUIRE(status.diagnostics.size() == 1);
    CHECK(status.diagnostics[0].code == "optimiser-fallback");
    check_pixels(must(renderer.read()), Color{0.5, 0.739085F, 0, 1});
}

}  // namespace weft::test
