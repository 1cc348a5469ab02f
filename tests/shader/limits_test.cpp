#include <random>

#include <fmt/core.h>

#include "support.h"

using namespace weft;
using namespace weft::test;

namespace {

/// In `pattern`, {0} counts from 0, and {1} from 1.
std::string repeated(std::string_view pattern, int times) {
    std::string text;
    for (int i = 0; i < times; ++i) text += fmt::format(fmt::runtime(pattern), i, i + 1);
    return text;
}

}  // namespace

TEST_CASE("small texts that would exhaust the compiler are refused") {
    const std::string long_name(1000, 'x');
    const std::vector<std::string> bombs{
        fragment("#define A0 " + long_name + "\n" + repeated("#define A{1} A{0} A{0}\n", 40), "A40"),
        fragment("#define F(x) x", repeated("F(", 100) + repeated(")", 100)),
        fragment("", "color = " + repeated("(", 5000) + "color" + repeated(")", 5000) + ";"),
        fragment("", "color = " + repeated("color + ", 5000) + "color;"),
        fragment("", "color = (" + repeated("color, ", 5000) + "color);"),
        fragment("struct S0 { float a; };" + repeated("struct S{1} {{ S{0} a, b; }};", 40)),
        fragment("const float a0[] = float[](1.0);" + repeated("const float a{1}[] = float[](a{0}, a{0});", 40)),
        fragment("const int n = 1 << 10;\nstruct S { float[n] a; };", "S a[n], b[n]; color.a = float(a == b);"),
        fragment("uniform float a[int(1e9)];"),
        fragment(repeated("void f{}() {{}}", 3000)),
        fragment("float " + long_name + long_name + ";"),
    };
    for (const std::string& bomb : bombs) {
        CAPTURE(bomb.substr(34, 60));
        CHECK(only_error(bomb).code == "limit");
    }
}

TEST_CASE("mistakes that glslang does not survive are reported without it") {
    CHECK(only_error(fragment("const Block { vec2 a; } b[];", "color.xy = b[1].a;")).line == 3);
    for (const std::string declaration :
         {"uniform Block { int gl_InstanceID; };", "float gl_Position;", "out gl_PerVertex { vec4 gl_PerVertex; };"}) {
        CHECK(
            only_error("#version 410\n" + declaration + "\nvoid main() { gl_PointSize = 1.0; }", Stage::vertex).line ==
            2);
    }
    CHECK(compiled("#version 410\nout gl_PerVertex { float gl_PointSize; };\nvoid main() { gl_PointSize = 1.0; }",
                   Stage::vertex)
              .writes_point_size);
}

TEST_CASE("large shaders of the kinds that people generate compile") {
    const std::string table = "const vec2 table[] = vec2[](" + repeated("vec2(-{}, 0), ", 3000) + "vec2(0));";
    const std::string body = "color.xy = " + repeated("color.zw + ", 1000) + "table[i];" +
                             repeated("if (i == {}) color.a = 1.0; else ", 300) + ";";
    // Not on the driver, which is slow on these.
    const Outcome outcome = try_glsl(fragment("uniform int i;" + table, body));
    REQUIRE_MESSAGE(outcome.shader, outcome.summary());
    CHECK(listed(outcome.shader->uniforms) == "i");
}

TEST_CASE("any damage to a shader gives a shader or a placed error") {
    const std::string original =
        "#version 140\n#define F(a, b) a ## b\n#if defined(F) && 1 < 2\nconst int n = 2;\n#endif\n"
        "struct L { vec3 flat[n]; };\nuniform L l[2];\nuniform B { bool on; } b;\nvarying vec2 uv; /* c */\n"
        "float max(vec3 v) { return max(v.x, 1e-3); }\n"
        "void main() { gl_FragData[0] = gl_LightSource[0].halfVector * max(l[1].flat[0]) + F(u, v).x; }\n";
    compiled(original);
    std::mt19937 random(7);
    for (int round = 0; round < 400; ++round) {
        std::string text = original;
        for (std::size_t edits = 1 + random() % 2; edits > 0; --edits) {
            const std::string piece = original.substr(random() % original.size(), random() % 2 * (random() % 12));
            const std::size_t at = random() % text.size();
            text.replace(at, random() % 6, piece);
        }
        CAPTURE(text);
        const Outcome outcome = try_glsl(text);
        CHECK((outcome.shader != nullptr) == outcome.errors.empty());
        for (const Diagnostic& error : outcome.errors) CHECK(error.line > 0);
    }
}
