#include <set>

#include <doctest/doctest.h>

#include "support/command.h"
#include "support/pixels.h"

namespace weft::test {
namespace {

constexpr std::string_view two_passes = R"("size": [8, 4], "attachments": {"work": {}}, "passes": [
    {"name": "../ramp", "fragment": "ramp.frag", "color": "work"},
    {"name": "grade", "fragment": "affine.frag", "inputs": {"source": "work"}, "uniforms": {"gain": 0.75}}])";

std::set<std::string> names_in(const std::filesystem::path& folder) {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) names.insert(entry.path().filename());
    return names;
}

}  // namespace

TEST_CASE("plan --glsl writes the shaders that the driver gets, and they give the graph's picture") {
    const GraphFolder folder(two_passes);
    const auto weft = [&](std::vector<std::string> arguments) {
        return run_weft(std::move(arguments), {folder.path()}).status;
    };
    REQUIRE(weft({"plan", "graph.json", "--glsl", "written", "--no-optimize"}) == 0);
    CHECK(names_in(folder / "written") ==
          std::set<std::string>{"01-_ramp.frag", "01-_ramp.vert", "02-grade.frag", "02-grade.vert"});

    REQUIRE(weft({"plan", "graph.json", "--glsl", "fused"}) == 0);
    CHECK(names_in(folder / "fused") == std::set<std::string>{"01-_ramp_grade.frag", "01-_ramp_grade.vert"});
    REQUIRE(weft({"render", "fused/01-_ramp_grade.frag", "--size", "8x4", "--no-optimize", "-o", "fused.png"}) == 0);
    REQUIRE(weft({"render", "graph.json", "--no-optimize", "-o", "graph.png"}) == 0);
    CHECK(must(load_image(folder / "fused.png")).pixels == must(load_image(folder / "graph.png")).pixels);
}

TEST_CASE("plan can print after, time and skip an optimisation by its name") {
    const GraphFolder folder(two_passes);
    const auto plan = [&](std::vector<std::string> options) {
        options.insert(options.begin(), {"plan", "graph.json"});
        return run_weft(std::move(options), {folder.path()});
    };
    CHECK(plan({"--print-after", "fuse"}).out.starts_with("After fuse\nstep ../ramp + grade:"));
    CHECK(plan({"--timings"}).out.find(" ms  budget\n") != std::string::npos);
    CHECK(plan({"--skip", "fuse"}).out.find("ramp + grade") == std::string::npos);
    const Outcome misspelt = plan({"--print-after", "fues"});
    CHECK(misspelt.status == 2);
    CHECK(misspelt.err.find("did you mean 'fuse'") != std::string::npos);
}

}  // namespace weft::test
