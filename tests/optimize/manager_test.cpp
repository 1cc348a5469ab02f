// Leaving optimisations out, checking the plan between them, and printing it.
#include <doctest/doctest.h>

#include "optimize/debugging.h"
#include "optimize/support.h"
#include "support/pixels.h"

using namespace weft;
using namespace weft::test;

namespace {

/// Every optimisation has something to do here.
std::string busy_graph() {
    return after_noise(R"(
        {"fragment": "fill.frag", "uniforms": {"fill": [0.2, 0.4, 0.1, 1]}, "color": "c"},
        {"fragment": "copy.frag", "inputs": {"source": "a"}, "color": "b"},
        {"fragment": "gauss.frag", "inputs": {"source": "b"}, "color": "b"},
        {"fragment": "add.frag", "inputs": {"base": "b", "extra": "c"}, "uniforms": {"amount": 0.3}, "color": "c"},
        {"fragment": "affine.frag", "inputs": {"source": "c"}, "uniforms": {"gain": 0.8, "bias": "time"}},
        {"fragment": "ramp.frag", "blend": "multiply"})");
}

}  // namespace

TEST_CASE("a plan gives the same picture with any optimisation left out, and with all from any one on") {
    const GraphFolder folder(busy_graph(), with_effects());
    const Image expected = render_file(folder.graph(), {.optimize = false}, 2);
    const std::vector<std::string> names = optimisation_names();
    for (auto name = names.begin(); name != names.end(); ++name) {
        INFO(*name);
        CHECK(share_differing(render_file(folder.graph(), {.skipped_optimisations = {*name}}, 2), expected) == 0);
        CHECK(share_differing(render_file(folder.graph(), {.skipped_optimisations = {name, names.end()}}, 2),
                              expected) == 0);
    }
}

TEST_CASE("an optimisation that is left out does nothing, and one that does not exist is an error") {
    CHECK(decided(optimised(busy_graph()), "fuse applied"));
    CHECK(!decided(optimised(busy_graph(), {}, {.skipped = {"fuse"}}), "fuse applied"));
    CHECK(!decided(optimised(busy_graph(), {}, {.skipped = {"budget"}}), "fuse applied"));
    const std::string message = printed(diagnose(busy_graph(), with_effects(), {.skipped_optimisations = {"fuze"}}));
    CHECK(occurrences(message, "did you mean 'fuse'") == 1);
}

TEST_CASE("the verifier names the optimisation that broke a plan") {
    Plan plan = lowered(busy_graph(), with_effects());
    CHECK_NOTHROW(verify(plan, "lower"));
    plan.steps.erase(plan.steps.begin());
    CHECK_THROWS_WITH(verify(plan, "cull"), "after 'cull', a version is read before it is written");
}

TEST_CASE("a kernel is printed with its uniforms folded and its ranges") {
    std::string text;
    const auto take = [&](std::string_view name, double, const Plan& plan) {
        if (name == "lift") text = to_text(plan);
    };
    optimised(
        one_reader(R"("gain": 0.5)"),
        {{"test.frag", shader("color = vec4(texture(source, v_texcoord).r * gain, 0, 0, 1);", "uniform float gain;")}},
        {.observer = take});
    CHECK(text.ends_with(R"(  kernel that describes the author's shader
    texture 0 = a#0, read under the pixel
    %0 = sample texture 0, v_texcoord.x, v_texcoord.y
    %1 = channel %0.r  ; 0 to 1
    %2 = multiply %1, uniform 0.5  ; 0 to 0.5
    color 0 = %2, 0, 0, 1
)"));
}
