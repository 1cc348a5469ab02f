#include <doctest/doctest.h>
#include <fmt/format.h>

#include "gl/as_written.h"

namespace weft::test {
namespace {

/// Declares `u` in the way of `form`, sets it to 1, 2, 3…, and checks one expression of it.
void check_uniform(std::string_view form, std::string_view type, int count, std::string_view expression,
                   float expected) {
    const std::string declaration = fmt::format(fmt::runtime(form), type);
    INFO(declaration);
    std::string numbers = "1";
    for (int i = 2; i <= count; ++i) numbers += fmt::format(",{}", i);
    const std::string shader = fmt::format(
        "#version 400\n{}\nout vec4 color; void main() {{ color = vec4(float({})); }}", declaration, expression);
    AsWritten graph(fmt::format(R"("passes": [{{"fragment": "u.frag", "uniforms": {{"u": [{}]}}}}])", numbers),
                    {{"u.frag", shader}});
    check_pixels(graph.frame(), Color{expected, expected, expected, expected}, 0);
}

}  // namespace

TEST_CASE("uniforms of every kind arrive, alone and in blocks of each layout") {
    for (const char* form : {"uniform {} u;", "layout(std140) uniform Block {{ float before; {} u; }};",
                             "layout(row_major) uniform Block {{ vec3 before; {} u; }};"}) {
        check_uniform(form, "bvec2", 2, "all(u)", 1);
        check_uniform(form, "ivec3", 3, "u.x + 10 * u.z", 31);
        check_uniform(form, "uvec4", 4, "u.w", 4);
        check_uniform(form, "dvec2", 2, "u.y", 2);
        check_uniform(form, "float[5]", 5, "u[1] + 10.0 * u[2]", 32);
        check_uniform(form, "vec3[2]", 6, "u[1].y", 5);
        check_uniform(form, "mat3", 9, "u[2].x", 7);
        check_uniform(form, "mat4[2]", 32, "u[1][1].z", 23);
        check_uniform(form, "dmat4x2", 8, "u[3].x", 7);
    }
}

TEST_CASE("passes that share a program each have their own values, in every frame") {
    const Files files{{"u.frag", R"(#version 330
        struct Light { vec2 color; };
        uniform Lights { Light lights[2]; } scene;
        uniform float plain; uniform float dropped; out vec4 color;
        void main() { color = vec4(scene.lights[1].color, plain, false ? dropped : 1.0); })"}};
    AsWritten graph(R"("passes": [{"repeat": 3, "passes": [{"fragment": "u.frag", "blend": "add", "uniforms": {
        "lights[1].color": ["iteration", "frame"], "plain": "iteration * frame", "dropped": 9}}]}])",
                    files);
    for (const float frame : {0.0F, 1.0F, 2.0F}) {
        check_pixels(graph.frame(static_cast<int>(frame)), Color{3, 3 * frame, 3 * frame, 3}, 0);
    }
}

TEST_CASE("outputs go to the targets in declared order") {
    const Files files{{"two.frag", R"(#version 330
        out vec4 zebra; out vec4 aardvark;
        void main() { aardvark = vec4(2.0); zebra = vec4(1.0); })"}};
    AsWritten graph(R"("attachments": {"first": {}, "second": {"format": "r16f"}}, "passes": [
        {"fragment": "two.frag", "color": ["first", "second"]},
        {"fragment": "add.frag", "inputs": {"base": "first", "extra": "second"}, "uniforms": {"amount": 10}}])",
                    files);
    check_pixels(graph.frame(), Color{21, 1, 1, 1}, 0);
}

}  // namespace weft::test
