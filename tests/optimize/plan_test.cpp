// Culling, copies, reuse and aliasing.
#include <doctest/doctest.h>
#include <fmt/core.h>

#include "optimize/support.h"

using namespace weft;
using namespace weft::test;

namespace {

constexpr auto blur_a = R"({"fragment": "gauss.frag", "inputs": {"source": "a"}, "color": "a"}, )";
constexpr auto moving = R"({"fragment": "affine.frag", "inputs": {"source": "a"}, "uniforms": {"bias": "time"}})";

}  // namespace

TEST_CASE("what nothing sees is culled") {
    const Plan plan = optimised(after_noise(R"({"fragment": "gauss.frag", "inputs": {"source": "a"}, "color": "b"},
                                               {"fragment": "noise.frag", "blend": "add"}, {"fragment": "ramp.frag"})"));
    CHECK(steps_of(plan) == "ramp");
    CHECK(culled_passes(plan).size() == 3);
    CHECK(!std::get<Render>(plan.steps.at(0).work).colors.at(0).clear);
}

TEST_CASE("a depth buffer stays only while something tests or reads it") {
    const auto has_depth = [](std::string_view test) {
        const Plan plan = optimised(fmt::format(R"("attachments": {{"z": {{"format": "depth24"}}}}, "passes": [
            {{"fragment": "ramp.frag", "depth_stencil": "z", "depth": {{"test": "{}", "write": true}}}}])",
                                                test));
        return std::get<Render>(plan.steps.back().work).depth_stencil.has_value();
    };
    CHECK(has_depth("less"));
    CHECK(!has_depth("always"));
}

TEST_CASE("copies are removed, at either end, unless they convert") {
    const std::string json = R"("size": [61, 37], "meshes": {"quad": {"shape": "quad", "size": [1, 1]}},
        "attachments": {"a": {}, "b": {}, "c": {"format": "FORMAT"}}, "passes": [
        {"fragment": "noise.frag", "color": "a", "draws": [{"mesh": "quad"}]},
        {"fragment": "copy.frag", "inputs": {"source": "a"}, "color": "b"},
        {"fragment": "gauss.frag", "inputs": {"source": "b"}, "color": "c", "draws": [{"mesh": "quad"}]},
        {"fragment": "copy.frag", "inputs": {"source": "c"}}])";
    for (const auto& [format, steps] : {std::pair{"rgba8", "noise gauss"}, std::pair{"rgba16f", "noise gauss copy"}}) {
        const std::string graph = std::string(json).replace(json.find("FORMAT"), 6, format);
        CHECK(steps_of(optimised(graph)) == steps);
        CHECK(share_changed(graph, {}, 1.01 / 255) == 0);
    }
}

TEST_CASE("a copy of last frame's image is still last frame's") {
    const std::string json = R"("size": [8, 8], "attachments": {"last": {"persistent": true}, "held": {}}, "passes": [
        {"fragment": "copy.frag", "inputs": {"source": "last"}, "color": "held"},
        {"fragment": "affine.frag", "inputs": {"source": "last"}, "uniforms": {"bias": 0.1}, "color": "last"},
        {"fragment": "gauss.frag", "inputs": {"source": "held"}}])";
    CHECK(steps_of(optimised(json)) == "affine gauss");
    CHECK(share_changed(json, {}, 0, 3) == 0);
}

TEST_CASE("an expensive still image that a moving pass reads is pinned, and not fused") {
    const std::string json = after_noise(std::string(blur_a) + moving);
    const Plan plan = optimised(json);
    CHECK(steps_of(plan) == "noise gauss affine");
    REQUIRE(plan.pinned.size() == 1);
    CHECK(plan.pinned[0] == written_by(plan.steps[1])[0]);

    const Plan without = optimised(json, {}, {.reuse = false});
    CHECK(steps_of(without) == "noise gauss+affine");
    CHECK(without.pinned.empty());
}

TEST_CASE("a still image that is as cheap to make as to read is fused") {
    const Plan plan = optimised(after_noise(std::string(R"({"fragment": "ramp.frag", "color": "a"}, )") + moving));
    CHECK(steps_of(plan) == "ramp+affine");
    CHECK(plan.pinned.empty());
}

TEST_CASE("a chain of fifty blurs takes turns in two textures") {
    std::string attachments = R"("t0": {})";
    std::string passes = R"({"fragment": "noise.frag", "color": "t0"})";
    for (int i = 1; i <= 50; ++i) {
        if (i < 50) attachments += fmt::format(R"(, "t{}": {{}})", i);
        passes += fmt::format(R"(, {{"fragment": "gauss.frag", "inputs": {{"source": "t{}"}}, "color": "{}"}})", i - 1,
                              i < 50 ? fmt::format("t{}", i) : "output");
    }
    const Plan plan = optimised(fmt::format(R"("attachments": {{{}}}, "passes": [{}])", attachments, passes));
    CHECK(plan.steps.size() == 51);
    CHECK(plan.slots.size() == 2);
}
