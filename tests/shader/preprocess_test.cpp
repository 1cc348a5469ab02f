#include <fmt/core.h>

#include "support.h"
#include "support/temp_dir.h"

using namespace weft;
using namespace weft::test;

namespace {

/// What an expression comes to after `prelude`, read back as a uniform's initialiser.
double value_of(const std::string& prelude, const std::string& expression, std::vector<Define> defines = {}) {
    const std::string text = fragment(prelude + "\nuniform float probe = float(" + expression + ");");
    return named(compiled(text, Stage::fragment, std::move(defines)).uniforms, "probe").initialiser.at(0);
}

bool holds(const std::string& condition) {
    return value_of("#define TWO 2\n#if " + condition + "\n#define V 1\n#else\n#define V 0\n#endif", "V") == 1;
}

}  // namespace

TEST_CASE("macros expand as in C") {
    CHECK(value_of("#define SQUARE(x) ((x) * (x))", "SQUARE(1 + SQUARE(2))") == 25);
    CHECK(value_of("#define A (B + 1)\n#define B 2", "A") == 3);
    CHECK(value_of("const int x = 3;\n#define x (x + 1)", "x") == 4);
    CHECK(value_of("const int f = 7;\n#define f(a) a", "f + f(1)") == 8);
    CHECK(value_of("#define JOIN(a, b) a ## b\n#define N1 5", "JOIN(N, 1) + JOIN(1, 0) + JOIN(, 2)") == 17);
    CHECK(value_of("#define CALL(f) f(2)\n#define TWICE(x) (2 * x)\n#define ALIAS TWICE", "CALL(ALIAS)") == 4);
    CHECK(value_of("#define MINUS -1", "-MINUS") == 1);
    CHECK(value_of("#define SUM(a, b) \\\n a + \\\r\n b", "SUM(1,\n#if 0\n2\n#else\n3\n#endif\n)") == 4);
    CHECK(value_of("#define A 1\n#define A 1\n#undef A\n#define A 2", "A") == 2);
    CHECK(value_of("", "__LINE__ + __VERSION__") == 334);
}

TEST_CASE("conditions have C's operators and precedence") {
    for (const char* condition : {"1 + 2 * 3 == 7", "defined TWO && defined(TWO) && !defined(THREE)", "THREE == 0",
                                  "0x10 == 020", "1 << TWO == 4", "(6 & 3 | 8 ^ 1) == 11", "-7 / TWO == -3", "~0 < 0",
                                  "1 || 1 / 0", "true", "GL_OES_standard_derivatives == 1", "10 - 2 - 3 == 5"}) {
        CHECK_MESSAGE(holds(condition), condition);
    }
    for (const char* condition : {"0", "TWO > 2", "false", "defined(GL_SPIRV)", "defined(GL_ES)"}) {
        CHECK_MESSAGE(!holds(condition), condition);
    }
    CHECK(value_of("#if 0\n#if 1\n#error no\n#endif\nit's prose\n#elif 1\n#define V 2\n#elif 1\n#else\n#endif", "V") ==
          2);
}

TEST_CASE("malformed directives are reported at their line") {
    for (const char* line : {"#if 1", "#endif", "#else", "#defien A", "#define", "#define F(a, a) a", "#if 1.5\n#endif",
                             "#if 1 / 0\n#endif", "#if (1\n#endif", "#include <a.glsl>", "#error stop", "#version 335",
                             "#extension GL_ARB_gpu_shader5"}) {
        CAPTURE(line);
        const Diagnostic error = only_error(fragment(line));
        CHECK(error.code == "glsl-preprocessor");
        CHECK(error.line == 3);
    }
    CHECK(only_error(fragment("#define F(a) a", "F(1, 2);")).message == "macro 'F' takes 1 argument, but is given 2");
    CHECK(only_error(fragment("/* open")).message == "this comment is never closed");
}

TEST_CASE("a graph's defines are macros, and never directives") {
    CHECK(value_of("#ifndef N\n#define N 1\n#endif", "N", {{"N", "2 +\n3 // five"}}) == 5);
    for (const Define& define : {Define{"A B", "1"}, Define{"1A", "1"}, Define{"", "1"}, Define{"A", "1\n#undef B"}}) {
        const Outcome outcome = try_glsl(fragment(""), Stage::fragment, {define});
        REQUIRE(outcome.errors.size() == 1);
        CHECK(outcome.errors[0].code == "invalid-define");
    }
    const Outcome clash = try_glsl(fragment("#define N 1"), Stage::fragment, {{"N", "2"}});
    CHECK(clash.summary() == "main.glsl:3:9 macro 'N' is already defined differently\n");
}

TEST_CASE("includes are relative to their file, and each counts once") {
    const TempDir folder;
    folder.write("lib/a.glsl", "\xEF\xBB\xBF#version 450\r\n#include \"b.glsl\"\r\nuniform float a;");
    folder.write("lib/b.glsl", "#pragma once\n#include \"a.glsl\"\nuniform float b; // no line end");
    folder.write("c.glsl", "uniform float c;");
    const Shader shader =
        compiled(fragment("// #include \"absent.glsl\"\n/*\n#include \"absent.glsl\"\n*/\n"
                          "#ifdef NOPE\n#include \"absent.glsl\"\n#include \"c.glsl\"\n#endif\n"
                          "#include \"lib\\a.glsl\"\n#include \"lib/../lib/b.glsl\"\n#include \"c.glsl\""),
                 Stage::fragment, {}, folder.path());
    CHECK(listed(shader.uniforms) == "(b) (a) (c)");
    CHECK(shader.version == 330);
    CHECK(shader.uniforms[0].at.file->path().filename() == "b.glsl");
    CHECK(shader.uniforms[0].at.line() == 3);
}

TEST_CASE("a missing include is reported where it is named, with no errors after it") {
    const Outcome outcome = try_glsl(fragment("#include \"std/absent.glsl\"", "color = from_there();"));
    REQUIRE(outcome.errors.size() == 1);
    CHECK(outcome.errors[0].code == "unreadable-file");
    CHECK(outcome.errors[0].line == 3);
    CHECK(outcome.errors[0].column == 10);
}

TEST_CASE("includes nest up to the limit") {
    const TempDir folder;
    for (int i = 0; i < 64; ++i) folder.write(fmt::format("{}.glsl", i), fmt::format("#include \"{}.glsl\"", i + 1));
    folder.write("64.glsl", "uniform float deep;");
    CHECK(listed(compiled(fragment("#include \"1.glsl\""), Stage::fragment, {}, folder.path()).uniforms) == "(deep)");
    CHECK(try_glsl(fragment("#include \"0.glsl\""), Stage::fragment, {}, folder.path()).errors.at(0).code == "limit");
}

TEST_CASE("however a file was saved, it is the same shader with the same lines") {
    const auto saved = [](std::string_view start, std::string_view end, std::string_view value) {
        return fmt::format(
            "{0}// caf\xC3\xA9{1}{1}  # version 330 core{1}#line 90{1}out vec4 c;{1}"
            "void main() {{ c = {2}; }}",
            start, end, value);
    };
    const std::vector<std::uint32_t> spirv = compiled(saved("", "\n", "vec4(1)")).spirv;
    for (const char* start : {"", "\xEF\xBB\xBF"}) {
        for (const char* end : {"\n", "\r\n", "\r", "\xC2\xA0\t\n"}) {
            CHECK(compiled(saved(start, end, "vec4(1)")).spirv == spirv);
            CHECK(try_glsl(saved(start, end, "x")).summary() == "main.glsl:6:19 undeclared identifier 'x'\n");
        }
    }
}

TEST_CASE("extensions go straight after the version") {
    const Shader shader = compiled(fragment("#extension GL_ARB_texture_gather : require\nuniform sampler2D s;",
                                            "color = textureGather(s, vec2(0));"));
    CHECK(shader.glsl.text().starts_with("#version 330 core\n#extension GL_ARB_texture_gather : require\nout vec4"));
    CHECK(only_error(fragment("#extension GL_nonesuch : require")).line == 3);
}
