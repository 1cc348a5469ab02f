#include "support.h"

namespace weft::test {
namespace {

/// Lets up to `v<doublings>`, each of which lists the one before it twice.
std::string doubling_lets(int doublings) {
    return R"("let": {"v0": [1, 2])" + repeated(R"(, "v{1}": ["v{0}", "v{0}"])", doublings) + "}, ";
}

const std::string red_pass = R"({"fragment": "fill.frag", "uniforms": {"fill": [1, 0, 0, 1]})";

/// The keys of a graph that runs one pass with those draws `times` times.
std::string drawing(std::string_view draws, int times = 1) {
    return fmt::format(R"("passes": [{{"repeat": {}, "passes": [{}, "draws": [{}]}}]}}])", times, red_pass, draws);
}

const std::string quad = R"("meshes": {"m": {"shape": "quad"}}, )";

TEST_CASE("lets that double are refused, and a long one can be named") {
    check_limit(diagnose(doubling_lets(40) + R"("passes": [{"fragment": "ramp.frag"}])"), "4000000 numbers");
    check_pixels(render(doubling_lets(12) + R"("size": [1, 1], "passes": [{"fragment": "fill.frag",
                        "uniforms": {"fill": ["v12.x / 4", "v12.w / 4", 0, 1]}}])"),
                 {0.25, 0.5, 0, 1});
}

TEST_CASE("the work of a used graph counts once for each use") {
    const std::string inner = "{\"version\": 1, " + doubling_lets(16) + R"("passes": [{"fragment": "ramp.frag"}]})";
    check_limit(diagnose(R"("passes": [{"repeat": 9000, "passes": [{"use": "inner.json"}]}])", {{"inner.json", inner}}),
                "steps to evaluate");
}

TEST_CASE("repeats times draws are limited") {
    const std::string draws = repeated(R"({{"mesh": "m"}}, )", 999) + R"({"mesh": "m"})";
    check_limit(diagnose(quad + drawing(draws, 90'000)), "250000 draw calls");
}

TEST_CASE("repeats times instances with a call each are limited") {
    const std::string draw = R"({"mesh": "m", "instances": 100000, "instanced": false})";
    check_limit(diagnose(quad + drawing(draw, 21)), "with a call each");
    CHECK(lowered(quad + drawing(draw, 20)).steps.size() == 20);
}

TEST_CASE("shapes cost nothing unless they are drawn, and those are limited together") {
    const std::string meshes = R"("size": [1, 1], "meshes": {)" +
                               repeated(R"("s{}": {{"shape": "sphere", "segments": 2048}}, )", 200) +
                               R"("m": {"shape": "quad"}}, )";
    check_pixels(render(meshes + drawing(R"({"mesh": "m"})")), {1, 0, 0, 1});
    check_limit(diagnose(meshes + drawing(R"({"mesh": "s0"}, {"mesh": "s1"})")), "6000000 cells");
}

TEST_CASE("the memory and the arithmetic of instance data are limited") {
    const auto diagnose_attribute = [](const std::string& type, const std::string& each) {
        const std::string vertex = "#version 330\nin vec3 a_position; in " + type +
                                   " a; void main() { gl_Position = a * vec4(a_position, 1); }";
        return diagnose(quad + fmt::format(R"("buffers": {{"b": {{"count": 50000000, "attributes":
                                               {{"a": {{"type": "{}", "each": {}}}}}}}}},
                            "passes": [{}, "vertex": "s.vert", "draws": [{{"mesh": "m", "instances": "b"}}]}}])",
                                           type, each, red_pass),
                        {{"s.vert", vertex}});
    };
    check_limit(diagnose_attribute("mat4", "[" + repeated("{}, ", 15) + "1]"), "2 GiB");
    check_limit(diagnose_attribute("float", '"' + repeated("index + ", 100) + "1\""), "'each'");
}

TEST_CASE("a shader counts again for each set of defines") {
    // Most of its work is in macros that come to nothing, which is the quickest kind to test.
    const std::string shader = "#version 330\n#define M0\n" + repeated("#define M{1} M{0} M{0}\n", 18) +
                               "M18 out vec4 color; void main() { color = vec4(N); }";
    const auto problems = [&](std::string_view pass) {
        return diagnose(R"("passes": [)" + repeated(pass, 100) + R"({"fragment": "ramp.frag", "blend": "add"}])",
                        {{"s.frag", shader}});
    };
    check_limit(problems(R"({{"fragment": "s.frag", "blend": "add", "defines": {{"N": {}}}}}, )"), "tokens in all");
    CHECK(printed(problems(R"({{"fragment": "s.frag", "blend": "add", "defines": {{"N": 1}}}}, )")) == "");
}

}  // namespace
}  // namespace weft::test
