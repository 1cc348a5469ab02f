#include "shader/codes.h"
#include "shader/messages/compiler_log.h"
#include "support.h"
#include "support/temp_dir.h"

using namespace weft;
using namespace weft::test;

TEST_CASE("a mistake gives one message, at its token") {
    struct Case {
        const char* body;
        int column;
        const char* message;
        const char* hint = "";
    };
    const std::vector<Case> cases{
        {"color = vec4(tnit.rgb, tnit.a);", 14, "undeclared identifier 'tnit'", "did you mean 'tint'?"},
        {"/* \xC3\xA9 */ color = tint + vec3(1);", 22, "cannot apply '+' to 'vec4' and 'vec3'"},
        {"ivec2 a[2]; mat2x3 m; m = a;", 25, "cannot convert 'ivec2[2]' to 'mat2x3'"},
        {"color = lerp(tint, tint, 0.5);", 9, "undeclared function 'lerp'", "did you mean 'mix'?"},
        {"color = normalise(tint);", 9, "undeclared function 'normalise'", "did you mean 'normalize'?"},
        {"color = dim(1, 2);", 9, "no function 'dim' takes these arguments", "line 3 declares 'dim(float k)'"},
        {"flaot x;", 1, "'flaot' is not a type or keyword", "did you mean 'float'?"},
        {"color = vec4(1;", 15, "syntax error: unexpected ';'", "is a ',' or ')' missing before it?"},
        {"tint = color;", 6, "can't modify a uniform"},
        {"color = \xE2\x88\x92tint;", 9, "'\xE2\x88\x92' has no meaning in GLSL",
         "outside comments, GLSL is plain ASCII"},
        {"if (true) {", 1, "the shader ends too soon", "is a '}' or ';' missing?"},
    };
    for (const Case& mistake : cases) {
        CAPTURE(mistake.body);
        const Diagnostic error =
            only_error(fragment("uniform vec4 tint; vec4 dim(float k) { return tint * k; }", mistake.body));
        CHECK(error.code == "glsl");
        CHECK(error.column == mistake.column);
        CHECK(error.message == mistake.message);
        CHECK(error.hint == mistake.hint);
    }
}

TEST_CASE("a missing semicolon names the line that lacks it") {
    const Diagnostic error = only_error(fragment("", "float x = 1.0\n\ncolor = vec4(x);"));
    CHECK(error.line == 7);
    CHECK(error.hint == "is a ';' missing after the '1.0' at line 5?");
}

TEST_CASE("independent mistakes are all reported, each in its own file") {
    const TempDir folder;
    folder.write("lib.glsl", "\nfloat one() { return unit; }");
    const std::string text =
        fragment("#include \"lib.glsl\"\n#define SCALE(x) (x * factor)",
                 "const int n = size;\nfloat a[n];\ncolor = size.xyzw;\nint i = 1.0;\ncolor = SCALE(wrong);");
    CHECK(try_glsl(text, Stage::fragment, {}, folder.path()).summary() ==
          "lib.glsl:2:22 undeclared identifier 'unit'\n"
          "main.glsl:6:15 undeclared identifier 'size'\n"
          "main.glsl:9:5 cannot convert 'float' to 'int'\n"
          "main.glsl:10:15 undeclared identifier 'wrong'\n"
          "main.glsl:10:9 undeclared identifier 'factor'\n");
}

TEST_CASE("what only linking finds is reported at its function") {
    CHECK(only_error("").message == "the shader has no main function");
    CHECK(try_glsl(fragment("void f();", "f();")).summary() ==
          "main.glsl:3:6 function 'f' is called but never defined\n");
    CHECK(try_glsl(fragment("void f() { f(); }", "f();")).summary() ==
          "main.glsl:3:6 function 'f' is recursive, which GLSL forbids\n");
}

TEST_CASE("a conversion that glslang forgives and Mesa refuses is an error") {
    CHECK(only_error(fragment("float f() { return 1; }")).line == 3);
}

TEST_CASE("drivers' logs point at the author's text") {
    const Shader shader =
        compiled("// One.\n// Two.\nuniform vec4 tinted, tint;\nvoid main() { gl_FragColor = tint; }");
    REQUIRE(SourceFile({}, shader.glsl.text()).line_text(3) == "uniform vec4 tinted, tint;");
    const auto summary = [&](std::string_view log) {
        Diagnostics diagnostics;
        report_compiler_log(log, shader.glsl, code::glsl, diagnostics);
        return Outcome{nullptr, diagnostics.list()}.summary();
    };
    CHECK(summary("0:3(1): warning: hm\n0:3(2): error: `tint' is bad\n") == "main.glsl:3:22 `tint' is bad\n");
    CHECK(summary("0:3(9): error: bad type\n") == "main.glsl:3:9 bad type\n");
    CHECK(summary("0(3) : error C1008: bad variable \"tint\"\r\n") == "main.glsl:3:22 bad variable \"tint\"\n");
    CHECK(summary("ERROR: 0:3: 'tint' : bad\nERROR: 0:3: '' : compilation terminated\nERROR: 2 compilation errors.") ==
          "main.glsl:3:22 'tint' : bad\n");
    CHECK(summary("out of registers\n") == "main.glsl:1:1 out of registers\n");
}
