#include <doctest/doctest.h>

#include "support/command.h"
#include "support/compute.h"
#include "support/graphs.h"

namespace weft::test {

TEST_CASE("on OpenGL 3.3 a compute pass is refused by name, and the rest still runs") {
    const GraphFolder folder(
        R"("size": [4, 4], "params": {"on": {"type": "bool", "default": true}}, "textures": {"look": "look.cube"}, "passes": [
        {"fragment": "ramp.frag"}, {"use": "std/lut", "inputs": {"source": "output", "table": "look"}},
        {"name": "sparkle", "when": "on", "compute": "a.comp", "images": {"result": "output"}}])",
        {{"a.comp", compute_shader("writeonly uniform image2D result;", "imageStore(result, at, vec4(1));")},
         {"look.cube", "LUT_1D_SIZE 2\n1 1 1\n0 0 0\n"}});
    const CommandOptions old{
        folder.path(),
        {{"MESA_GL_VERSION_OVERRIDE", "3.3"}, {"MESA_GLSL_VERSION_OVERRIDE", "330"}, {"LIBGL_ALWAYS_SOFTWARE", "1"}}};
    const Outcome refused = run_weft({"render", "graph.json", "-o", "out.png"}, old);
    CHECK(refused.status != 0);
    CHECK_MESSAGE(refused.err.find("pass 'sparkle' needs compute shaders, from OpenGL 4.3") != std::string::npos,
                  refused.err);
    const Outcome without = run_weft({"render", "graph.json", "--set", "on=false", "-o", "out.png"}, old);
    CHECK_MESSAGE(without.status == 0, without.err);
}

}  // namespace weft::test
