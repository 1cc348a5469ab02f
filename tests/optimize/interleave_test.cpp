#include <doctest/doctest.h>
#include <fmt/core.h>

#include "optimize/support.h"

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
