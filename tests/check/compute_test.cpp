#include "support/compute.h"

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "support/graphs.h"

namespace weft::test {
namespace {

/// The pass's own keys are on line 2, and the shader's declarations on line 3 of a.comp.
std::vector<Diagnostic> diagnose_compute(std::string_view declared, std::string_view keys, std::string_view glsl,
                                         std::string_view main) {
    return diagnose(fmt::format("{} \"passes\": [{{\"compute\": \"a.comp\",\n{}}}]", declared, keys),
                    {{"a.comp", compute_shader(glsl, main)}});
}

std::vector<Diagnostic> diagnose_block(std::string_view buffer, const std::string& glsl) {
    return diagnose_compute(fmt::format(R"("buffers": {{"b": {{"count": 4{}}}}},)", buffer),
                            R"("images": {"result": "output"}, "storage": {"B": "b"})",
                            glsl + " writeonly uniform image2D result;",
                            "imageStore(result, at, vec4(data.length())); data[0] = data[1];");
}

void check_only(const std::vector<Diagnostic>& problems, std::string_view code, std::string_view says, int line = 2) {
    INFO(printed(problems));
    REQUIRE(problems.size() == 1);
    CHECK(problems[0].code == code);
    CHECK(problems[0].line == line);
    CHECK((problems[0].message + ' ' + problems[0].hint).find(says) != std::string::npos);
}

constexpr std::string_view boids =
    R"(, "attributes": {"position": {"type": "vec3"}, "speed": {"type": "float"}, "heading": {"type": "vec2"}})";

}  // namespace

TEST_CASE("the natural layouts of a block fit its buffer") {
    for (const auto& [buffer, glsl] : std::vector<std::pair<std::string_view, std::string>>{
             {"", "buffer B { uint data[]; };"},
             {"", "layout(std140) buffer B { float total; mat3 data[4]; };"},
             {R"(, "attributes": {"n": {"type": "int"}})", "buffer B { uint data[4]; };"},
             {R"(, "attributes": {"p": {"type": "vec3"}})", "buffer B { vec3 data[]; };"},
             {R"(, "attributes": {"p": {"type": "vec4"}, "v": {"type": "vec4"}})", "buffer B { vec4 data[]; };"},
             {R"(, "counted": true, "attributes": {"m": {"type": "mat4"}})", "buffer B { int alive; mat4 data[]; };"},
             {boids, "struct S { vec3 position; float speed; vec2 heading; }; buffer B { S data[]; };"},
             {boids, "struct S { vec3 p; float s; vec2 h; vec2 padding; }; buffer B { S data[]; };"}}) {
        const std::string problems = printed(diagnose_block(buffer, glsl));
        CHECK_MESSAGE(problems.empty(), problems);
    }
}

TEST_CASE("a block that does not fit its buffer is told how") {
    const auto check_block = [](std::string_view buffer, const std::string& glsl, std::string_view says) {
        check_only(diagnose_block(buffer, glsl), "block-layout", says);
    };
    check_block(boids, "struct S { vec3 position; vec2 heading; float speed; }; buffer B { S data[]; };",
                "the block 'B' at a.comp:3 does not match the buffer 'b': 'speed' is float at byte 12, but in the "
                "block it is float at byte 24");
    check_block(boids, "buffer B { vec4 data[]; };", "struct Element { vec3 position; float speed; vec2 heading; };");
    check_block(boids, "struct S { vec3 position; float speed; }; buffer B { S data[]; };",
                "where the block has nothing");
    check_block(R"(, "attributes": {"n": {"type": "int"}})", "layout(std140) buffer B { int data[]; };",
                "elements are 4 bytes apart, but in the block 16");
    check_block(R"(, "attributes": {"m": {"type": "mat4"}})", "layout(row_major) buffer B { mat4 data[]; };",
                "row_major mat4");
    check_block(R"(, "attributes": {"p": {"type": "vec2"}})", "buffer B { uint count; vec2 data[]; };",
                "\"counted\": true");
    check_block(R"(, "counted": true)", "buffer B { vec2 data[]; };", "has no count");
    check_block("", "buffer B { uint data[8]; };", "has a length of 8, but the count of 'b' is 4");
    check_only(diagnose_compute(R"("buffers": {"b": {"count": 4}},)", R"("storage": {"A": "b", "B": "b"})",
                                "readonly buffer A { uint a[]; }; buffer B { vec2 b[]; };", "b[0].x = a[0];"),
               "block-layout", "which also holds 'b'");
}

TEST_CASE("an image must fit what it is given") {
    const auto check_image = [](std::string_view declared, std::string_view entry, const std::string& type,
                                std::string_view code, std::string_view says) {
        check_only(diagnose_compute(declared, fmt::format(R"("images": {{"result": {}}})", entry), type + " result;",
                                    "imageStore(result, at, vec4(1));"),
                   code, says);
    };
    const std::string any = "writeonly uniform image2D";
    check_image("", R"("output")", "layout(rgba16f) uniform image2D", "image-format",
                "'result' is declared as rgba16f at a.comp:3, but 'output' is rgba8");
    check_image(R"("attachments": {"a": {"format": "r11g11b10f"}},)", R"("a")", "layout(r32f) uniform image2D",
                "image-format", "layout(r11f_g11f_b10f)");
    check_image(R"("attachments": {"a": {"format": "srgb8_alpha8"}},)", R"("a")", any, "image-format", "cannot bind");
    check_image(R"("attachments": {"a": {"samples": 4}},)", R"("a")", any, "image-format", "multisampled");
    check_image(R"("textures": {"t": {}},)", R"("t")", any, "draws-to-texture", "'readonly'");
    check_image("", R"({"from": "output", "previous": true})", any, "misplaced-key", "can only be read");
    check_only(diagnose_compute("", R"("images": {"result": "output"})", "layout(r32ui) uniform uimage2D result;",
                                "imageAtomicAdd(result, at, 1u);"),
               "texture-shape", "holds floats", 2);
}

TEST_CASE("a compute pass's keys and names are checked") {
    const auto with_keys = [](std::string_view keys) {
        return diagnose_compute("", keys, "writeonly uniform image2D result;", "imageStore(result, at, vec4(1));");
    };
    check_only(with_keys(R"("images": {"reslut": "output"})"), "undeclared-image", "did you mean 'result'?");
    check_only(with_keys(R"("images": {})"), "missing-image", "has no attachment");
    check_only(with_keys(R"("images": {"result": "output"}, "blend": "add")"), "misplaced-key", "draws nothing");
    check_only(with_keys(R"("images": {"result": "output"}, "threads": 65536)"), "limit", "work groups");
    check_only(with_keys(R"("images": {"result": "output"}, "threads": "1 / 0")"), "not-finite", "finite");
    check_only(diagnose_compute("", R"("threads": 1)", "", ""), "missing-target", "writes nothing", 1);
    check_only(diagnose_compute("", R"("images": {"a": "output", "b": "output"})", "writeonly uniform image2D a, b;",
                                "imageStore(a, at, vec4(1)); imageStore(b, at, vec4(0));"),
               "written-twice", "two names");
    check_only(diagnose("\"passes\": [{\"fragment\": \"ramp.frag\",\n\"threads\": 1}]"), "misplaced-key",
               "for compute passes");
}

TEST_CASE("storage is checked against the blocks that use it") {
    const auto with_storage = [](std::string_view entries) {
        return diagnose_compute(R"("buffers": {"b": {"count": 4}},)", fmt::format(R"("storage": {{{}}})", entries),
                                "buffer Bins { uint bins[]; };", "bins[0] = 1u;");
    };
    check_only(with_storage(""), "missing-storage", "has no buffer");
    check_only(with_storage(R"("bins": "b")"), "undeclared-block", "did you mean 'Bins'?");
    check_only(diagnose_block(R"(, "attributes": {"n": {"type": "int", "divisor": 2}})", "buffer B { int data[]; };"),
               "misplaced-key", "divisor", 1);
    const auto unstored = [](std::string_view keys) {
        return diagnose(
            fmt::format(R"("buffers": {{"b": {{"count": 4, {}}}}}, "passes": [{{"fragment": "ramp.frag"}}])", keys));
    };
    check_only(unstored(R"("persistent": true)"), "misplaced-key", "no compute pass writes it", 1);
    check_only(unstored(R"("attributes": {"n": {"type": "int"}})"), "missing-key", "'each'", 1);
}

TEST_CASE("a case that is not chosen, and a pass that is off, are held to formats and lengths too") {
    constexpr auto flag = R"("params": {"wide": {"type": "bool", "default": true}}, "buffers": {"b": {"count": 4}},)";
    const auto choosing = [](std::string_view chosen, std::string_view other) {
        return fmt::format(R"("defines": {{"WHAT": {{"by": "wide", "cases": {{"true": "{}", "false": "{}"}}}}}})",
                           chosen, other);
    };
    check_only(diagnose_compute(flag, R"("images": {"result": "output"}, )" + choosing("rgba8", "r8"),
                                "layout(WHAT) uniform image2D result;", "imageStore(result, at, vec4(1));"),
               "image-format", "r8");
    for (const std::string& keys : {choosing("4", "5"), choosing("5", "5") + R"(, "when": false)"}) {
        check_only(diagnose_compute(flag, R"("storage": {"B": "b"}, )" + keys, "buffer B { float data[WHAT]; };",
                                    "data[0] = 1.0;"),
                   "block-layout", "a length of 5");
    }
}

TEST_CASE("a format that waits for an input is not held against an image") {
    CHECK(diagnose_compute(R"("textures": {"photo": {}},)",
                           R"("images": {"result": "output"}, "inputs": {"photo": "photo"})",
                           "layout(rgba16f) uniform image2D result; uniform sampler2D photo;",
                           "imageStore(result, at, texelFetch(photo, at, 0));")
              .empty());
}

TEST_CASE("a compute shader must size its work groups") {
    check_only(diagnose(R"("passes": [{"compute": "a.comp", "images": {"result": "output"}}])",
                        {{"a.comp",
                          "#version 430\nwriteonly uniform image2D result;\nvoid main() { imageStore(result, ivec2(0), "
                          "vec4(1)); }"}}),
               "glsl", "local_size_x", 3);
}

TEST_CASE("a texture of the wrong shape is reported once, at the use that is given it") {
    const auto using_with = [](std::string_view keys) {
        return diagnose(fmt::format(R"("textures": {{"look": {{"file": "look.cube"}}}},
            "passes": [{{"fragment": "ramp.frag"}}, {{"use": "std/lut", "inputs": {{{}}}}}])",
                                    keys),
                        {{"look.cube", "LUT_1D_SIZE 2\n0 0 0\n1 1 1\n"}});
    };
    check_only(using_with(R"("source": "output", "table": "output")"), "texture-shape", "'table' as a look-up table");
    check_only(using_with(R"("source": "look", "table": "look")"), "texture-shape", "given a look-up table");
}

}  // namespace weft::test
