#include <doctest/doctest.h>
#include <fmt/core.h>

#include "optimize/support.h"
#include "support/pixels.h"

namespace weft::test {
namespace {

/// Tells whether the last step is interleaved, in a graph that mixes two reads. `other` is the second one's image.
bool interleaves(const OptimizerOptions& options, std::string_view other = "b") {
    const std::string json = fmt::format(R"("size": [800, 500], "attachments": {{"a": {{}}, "b": {{}}}}, "passes": [
        {{"fragment": "noise.frag", "color": "a"}}, {{"fragment": "noise.frag", "color": "b"}},
        {{"fragment": "test.frag", "inputs": {{"source": "a", "other": "{}"}}, "uniforms": {{"rounds": 8}}}}])",
                                         other);
    const std::string text = shader(R"(color = mix(texture(source, v_texcoord), texture(other, v_texcoord), 0.3);
                                       for (int i = 0; i < rounds; ++i) color = 0.9 * color.gbar + 0.01 * i;)",
                                    "uniform sampler2D other; uniform int rounds;");
    OptimizerOptions unfused = options;
    unfused.skipped = {"fuse"};
    const Plan plan = optimised(json, {{"test.frag", text}}, unfused);
    return std::holds_alternative<Dispatch>(plan.steps.back().work) &&
           decided(plan, "interleaves the work of 4 pixels");
}

}  // namespace

TEST_CASE("pixels are interleaved on llvmpipe, unless someone waits for the compile or a bit could change") {
    CHECK(interleaves({}));
    CHECK(!interleaves({.one_frame = true}));
    CHECK(!interleaves({.is_edited = true}));
    CHECK(!interleaves({.driver = std::make_shared<DriverModel>(gpu_prices)}));
    CHECK(!interleaves({}, "a"));
}

TEST_CASE("a step that is too long to interleave leaves the rasteriser if it reads many images, with the same bits") {
    const auto graph = [](int count) {
        return fmt::format(R"("size": [800, 500],
            "attachments": {{"a": {{}}, "b": {{}}, "c": {{}}, "d": {{}}, "output": {{"format": "rgba32f"}}}}, "passes": [
            {{"fragment": "noise.frag", "color": "a"}}, {{"fragment": "noise.frag", "color": "b"}},
            {{"fragment": "noise.frag", "color": "c"}}, {{"fragment": "noise.frag", "color": "d"}},
            {{"fragment": "test.frag", "inputs": {{"source": "a", "b": "b", "c": "c", "d": "d"}},
              "uniforms": {{"count": {}}}}}])",
                           count);
    };
    const Files files{{"test.frag", shader(R"(
        color = texture(source, v_texcoord) + texture(b, v_texcoord).gbar * texture(c, v_texcoord).barg;
        if (count == 4) color += 0.3 * texture(d, v_texcoord).argb;
        for (int i = 0; i < 40; ++i) color = 0.5 * abs(color.gbar - 0.01 * i) + 0.3 * color;)",
                                           "uniform sampler2D b, c, d; uniform int count;")}};
    CHECK(decided(optimised(graph(4), files, {.skipped = {"fuse"}}), "reads its many images faster"));
    CHECK(std::holds_alternative<Render>(optimised(graph(3), files, {.skipped = {"fuse"}}).steps.back().work));

    const GraphFolder folder(graph(4), with_effects(files));
    const Settings unfused{.skipped_optimisations = {"fuse"}};
    Renderer in_a_range = open_renderer(folder.graph(), unfused);
    Renderer alone = open_renderer(folder.graph(), unfused, {.expected_frames = 1});
    CHECK(draw(in_a_range).pixels == draw(alone).pixels);
}

TEST_CASE("a short step is interleaved too, unless it stores four floats") {
    const auto is_interleaved = [](std::string_view format) {
        const std::string json = fmt::format(R"("size": [800, 500], "attachments": {{"output": {{"format": "{}"}}}},
            "passes": [{{"fragment": "test.frag"}}])",
                                             format);
        return decided(optimised(json, {{"test.frag", shader("color = gl_FragCoord.xyxy / 1024.0;")}}), "interleaves");
    };
    CHECK(is_interleaved("rgba8"));
    CHECK(is_interleaved("rgba16f"));
    CHECK(!is_interleaved("rgba32f"));
}

TEST_CASE("a step that can be appended to the one before is not interleaved") {
    const std::string json = R"("size": [800, 500], "attachments": {"a": {}, "b": {"format": "rgba16f"}}, "passes": [
        {"fragment": "noise.frag", "color": "a"}, {"fragment": "hash.frag", "inputs": {"source": "a"}, "color": "b"},
        {"fragment": "test.frag", "inputs": {"source": "b"}, "uniforms": {"rounds": 8}}])";
    const Files files{
        {"hash.frag", shader("color = fract(sin(texture(source, v_texcoord.yx) * 12.9898) * 43758.5453);")},
        {"test.frag", shader(R"(color = texture(source, v_texcoord);
                                for (int i = 0; i < rounds; ++i) color = 0.9 * color.gbar + 0.01 * i;)",
                             "uniform int rounds;")}};
    CHECK(decided(optimised(json, files, {.skipped = {"append"}}), "interleaves"));
    CHECK(optimised(json, files).steps.size() == 2);
}

}  // namespace weft::test
