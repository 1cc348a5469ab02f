#include <algorithm>

#include <doctest/doctest.h>

#include "gl/context/api.h"
#include "support/pixels.h"

namespace weft::test {
namespace {

/// The red of each version of the last frame, whose attachments are one pixel each.
std::vector<float> inspected_reds(Renderer& renderer, const std::string& name) {
    const PlanSummary written = must(renderer.plan_as_written());
    std::vector<std::size_t> versions;
    for (std::size_t i = 0; i < written.versions.size(); ++i) {
        if (written.versions[i].name == name) versions.push_back(i);
    }
    std::vector<float> reds;
    for (const unsigned texture : must(renderer.inspect(versions))) {
        gl::glBindTexture(gl::GL_TEXTURE_2D, texture);
        gl::glGetTexImage(gl::GL_TEXTURE_2D, 0, gl::GL_RED, gl::GL_FLOAT, &reds.emplace_back());
    }
    std::ranges::sort(reds);
    return reds;
}

TEST_CASE("any version can be inspected, and that changes neither the plan nor what is remembered") {
    const GraphFolder folder(R"("size": [1, 1], "format": "rgba32f",
        "attachments": {"sum": {"persistent": true}, "unseen": {"samples": 4}},
        "passes": [
            {"fragment": "fill.frag", "uniforms": {"fill": [7, 0, 0, 1]}, "color": "unseen"},
            {"repeat": 2, "passes": [
                {"fragment": "affine.frag", "inputs": {"source": "sum"}, "uniforms": {"bias": 1}, "color": "sum"}]},
            {"fragment": "affine.frag", "inputs": {"source": "sum"}, "uniforms": {"gain": 10}}])");
    Renderer renderer = open_renderer(folder.graph(), {}, {.rewindable = true});
    for (int index = 0; index < 3; ++index) {
        const float before = 2.0F * static_cast<float>(index);
        CHECK(draw(renderer, Frame::at(index)).pixel(0, 0)[0] == 10 * (before + 2));
        CHECK(inspected_reds(renderer, "sum") == std::vector{before, before + 1, before + 2});
        CHECK(inspected_reds(renderer, "unseen") == std::vector{7.0F});
        CHECK(must(renderer.read()).pixel(0, 0)[0] == 10 * (before + 2));
    }
    CHECK(renderer.plan_number() == 1);
    CHECK_FALSE(renderer.inspect(std::array<std::size_t, 1>{999}));

    renderer.set_options({});
    draw(renderer, Frame::at(3));
    CHECK_FALSE(renderer.inspect(std::array<std::size_t, 1>{0}));
}

TEST_CASE("a renderer knows whether its picture moves by itself, and whether it follows the mouse") {
    const auto probe = [](const std::string& red) {
        const GraphFolder folder(R"("size": [1, 1], "passes": [{"fragment": "fill.frag", "uniforms": {"fill": [")" +
                                 red + R"(", 0, 0, 1]}}])");
        Renderer renderer = open_renderer(folder.graph());
        draw(renderer);
        return std::pair(renderer.is_animated(), renderer.responds_to({.x = 1}));
    };
    CHECK(probe("1") == std::pair(false, false));
    CHECK(probe("time") == std::pair(true, false));
    CHECK(probe("mouse.x") == std::pair(false, true));
}

}  // namespace
}  // namespace weft::test
