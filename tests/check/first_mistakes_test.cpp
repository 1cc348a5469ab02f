#include <array>
#include <string>
#include <utility>
#include <vector>

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "check/example.h"

namespace weft::test {
namespace {

using Fixes = std::vector<std::pair<std::string, std::string>>;

/// Returns the hint of the one diagnostic that an example must give.
std::string only_hint(const std::string& example) {
    const TempDir folder;
    const auto found =
        check_file(write_example(folder, example + "\n// red.frag\nout vec4 c; void main() { c = vec4(1); }"));
    INFO(printed(found));
    REQUIRE(found.size() == 1);
    return found.front().hint;
}

/// Puts each mistake in the place of the `@`, and looks for its fix in the hint.
void check_fixes(const std::string& example, const Fixes& fixes) {
    for (const auto& fix : fixes) {
        INFO(fix.first);
        const std::string hint = only_hint(std::string(example).replace(example.find('@'), 1, fix.first));
        CHECK_MESSAGE(hint.find(fix.second) != std::string::npos, hint);
    }
}

std::string with_uniform(const std::string& declaration, const std::string& use) {
    return fmt::format(R"("cameras": {{ "main": {{}} }}, "passes": [{{ "fragment": "my.frag" }}]
// my.frag
{}
out vec4 color;
void main() {{ color = vec4({}); }})",
                       declaration, use);
}

std::string uniform_hint(const std::string& type, const std::string& name) {
    const std::string part = type.starts_with("mat") ? "[0][0]" : type.starts_with("vec") ? ".x" : "";
    return only_hint(with_uniform(fmt::format("uniform {} {};", type, name), name + part));
}

}  // namespace

TEST_CASE("another tool's key or word is given ours") {
    check_fixes(R"("textures": { "photo": {} }, "passes": [{ @ }])",
                {{R"("shader": "red.frag")", "'fragment'"},
                 {R"("fragmentShader": "red.frag")", "'fragment'"},
                 {R"("ps": "red.frag")", "'fragment'"},
                 {R"("shader": { "vertex": "a.vert", "fragment": "red.frag" })", "each stage"},
                 {R"("fragment": "red.frag", "output": "output")", "'color'"},
                 {R"("fragment": "red.frag", "render_target": "output")", "'color'"},
                 {R"("fragment": "red.frag", "params": {})", "'uniforms'"},
                 {R"("fragment": "red.frag", "blend": "additive")", "'add'"},
                 {R"("fragment": "red.frag", "cull": "GL_BACK")", "'back'"},
                 {R"("shader": "std/invert", "inputs": { "source": "photo" })", "'use'"}});
    expect(R"(
"attachments": { "a": {} },
"passes": [{ "shader": "red.frag", //! unknown-key 'fragment'
  "output": "a" }] //! unknown-key 'color')");
}

TEST_CASE("JSON of the wrong shape is shown the right one") {
    check_fixes(R"("passes": [{ "fragment": "red.frag", @ }])",
                {{R"("inputs": ["photo"])", R"({ "source": "photo" })"},
                 {R"("inputs": "photo")", R"({ "source": "photo" })"},
                 {R"("depth": "z")", R"("depth_stencil": "z")"},
                 {R"("depth": true)", R"("format": "depth24")"},
                 {R"("depth": "less")", R"({ "test": "less" })"},
                 {R"("clear": [0, 0, 0])", R"({ "color": [...] })"},
                 {R"("clear": "#f00")", R"({ "color": [1, 0, 0] })"},
                 {R"("color": [1, 0, 0])", R"("clear": { "color": [...] })"},
                 {R"("blend": true)", "'alpha'"},
                 {R"("draws": "ship")", R"(["ship"])"}});
    check_fixes(R"(@, "passes": [{ "fragment": "red.frag" }])",
                {{R"("params": { "gain": 0.5 })", R"({ "type": "float", "default": 0.5 })"},
                 {R"("attachments": { "a": "rgba16f" })", R"({ "format": "rgba16f" })"},
                 {R"("attachments": ["a"])", "a key for each name"}});
}

TEST_CASE("a path or an undeclared name is shown its declaration") {
    check_fixes(R"("passes": [{ "fragment": "std/copy.frag", "inputs": { "source": "@" } }])",
                {{"art/photo.png", R"("textures": { "photo": "art/photo.png" })"},
                 {"scene", R"("attachments": { "scene": {} })"},
                 {"outptu", "did you mean 'output'"}});
    check_fixes(R"("passes": [{ "fragment": "red.frag", @ }])",
                {{R"("color": "screen")", "'output'"},
                 {R"("color": "#000")", R"("clear": { "color": [0, 0, 0] })"},
                 {R"("draws": [{ "mesh": "cube" }])", R"({ "shape": "box" })"},
                 {R"("draws": [{ "mesh": "ship.obj" }])", R"({ "file": "ship.obj" })"}});
}

TEST_CASE("a colour in another notation is given as a list") {
    const std::string orange = "[1, 0.533, 0]";
    const Fixes colors{{"#ff8800", orange},
                       {"#F80", orange},
                       {"0xFF8800", orange},
                       {"ff8800", orange},
                       {"#ff880080", "[1, 0.533, 0, 0.502]"},
                       {"rgb(255, 136, 0)", orange},
                       {"rgba(100%, 0%, 0%, 0.5)", "[1, 0, 0, 0.5]"},
                       {"hsl(32, 100%, 50%)", orange},
                       {"hsl(210deg 50% 40%)", "[0.2, 0.4, 0.6]"},
                       {"vec3(1.0, 0.533, 0.0)", orange},
                       {"1, 0.533, 0", orange},
                       {"Red", "[1, 0, 0]"}};
    check_fixes(R"("passes": [{ "fragment": "red.frag", "clear": { "color": "@" } }])", colors);
    check_fixes(R"("params": { "tint": { "type": "color", "default": "@" } }, "passes": [{ "fragment": "red.frag" }])",
                colors);
}

TEST_CASE("another host's uniform is given the built-in that means the same") {
    const std::vector<std::array<std::string, 3>> uniforms{{"float", "time", "'u_time'"},
                                                           {"float", "iTime", "'u_time'"},
                                                           {"float", "uElapsedTime", "'u_time'"},
                                                           {"float", "deltaTime", "'u_delta'"},
                                                           {"vec2", "SCREEN_SIZE", "'u_resolution'"},
                                                           {"vec3", "iResolution", R"(["width", "height", "1"])"},
                                                           {"vec2", "texelSize", "1 / width"},
                                                           {"vec3", "viewPos", "'u_camera'"},
                                                           {"mat4", "model", "'u_modelMatrix'"},
                                                           {"mat4", "unity_ObjectToWorld", "'u_modelMatrix'"},
                                                           {"mat4", "uPMatrix", "'u_projectionMatrix'"},
                                                           {"mat4", "MVP", "'u_modelViewProjectionMatrix'"},
                                                           {"mat4", "u_veiwMatrix", "'u_viewMatrix'"},
                                                           {"mat4", "normalMatrix", "uniform mat3 u_normalMatrix"}};
    for (const auto& uniform : uniforms) {
        const std::string hint = uniform_hint(uniform[0], uniform[1]);
        CHECK_MESSAGE(hint.find(uniform[2]) != std::string::npos, uniform[1], ": ", hint);
    }
    CHECK(only_hint(with_uniform("", "iTime")).find("uniform float u_time;") != std::string::npos);
    check_fixes(R"("passes": [{ "fragment": "red.frag", "when": "@ > 1" }])",
                {{"iTime", "'time'"}, {"u_time", "'time'"}});
}

TEST_CASE("one matrix is never offered for another") {
    for (const std::string name : {"u_inverseModelMatrix", "u_previousViewMatrix", "u_boneMatrix", "u_textureMatrix",
                                   "u_lightViewMatrix", "u_modelProjectionMatrix", "u_lightProjectionMatrix"}) {
        const std::string hint = uniform_hint("mat4", name);
        CHECK_MESSAGE(hint.find("did you mean") == std::string::npos, name, ": ", hint);
    }
    const std::string hint = only_hint(with_uniform("uniform mat4 u_modelMatrix;", "u_modelViewMatrix[0]"));
    CHECK_MESSAGE(hint.find("u_modelMatrix") == std::string::npos, hint);
}

TEST_CASE("a viewport in pixels is warned of, but not a zoom or a slide") {
    expect(R"(
"size": [200, 100],
"passes": [
  { "fragment": "red.frag", "viewport": [0, 0, 100, 25] }, //! viewport-in-pixels [0, 0, 0.5, 0.25]
  { "fragment": "red.frag", "viewport": [0, 0, "width / 2", "height"] }, //! viewport-in-pixels [0, 0, 0.5, 1]
  { "fragment": "red.frag", "viewport": [20, 20, 0.5, 0.5] }, //! viewport-in-pixels [0.1, 0.2, 0.5, 0.5]
  { "fragment": "red.frag", "viewport": [0, 0, 2, 2] },
  { "fragment": "red.frag", "viewport": [-4, -4, 9, 9] },
  { "fragment": "red.frag", "viewport": ["10 - time", 0, 1, 1] }
])");
}

TEST_CASE("a colour in bytes is warned of, but not a bright light or data") {
    expect(R"(
"params": { "tint": { "type": "color", "default": [150, 150, 150] } },
"attachments": { "far": { "format": "rgba32f", "clear": [255, 0, 0] } },
"passes": [
  { "fragment": "tint.frag", "clear": { "color": [255, 51, 0, 255] } }, //! color-in-bytes [1, 0.2, 0, 1]
  { "fragment": "red.frag", "color": "far", "blend": "add" },
  { "fragment": "std/copy.frag", "inputs": { "source": "far" }, "blend": "add" }
])");
}

TEST_CASE("textureLod is warned of only where it asks for a level that cannot exist") {
    expect(R"(
"attachments": { "a": {} },
"passes": [
  { "fragment": "red.frag", "color": "a" },
  { "fragment": "lod.frag", "inputs": { "source": "a" }, "uniforms": { "lod": 2 } }, //! lod-without-levels "mipmap"
  { "fragment": "lod.frag", "inputs": { "source": "a" }, "uniforms": { "lod": 0 }, "blend": "add" },
  { "fragment": "lod.frag", "inputs": { "source": { "from": "a", "filter": "mipmap" } }, "uniforms": { "lod": 2 }, "blend": "add" },
  { "fragment": "both.frag", "inputs": { "sharp": "a", "soft": { "from": "a", "filter": "mipmap" } }, "blend": "add" }
]
// lod.frag
uniform sampler2D source;
uniform int lod;
out vec4 color;
vec4 read(sampler2D image, float level) { return textureLod(image, vec2(0.5), level); }
void main() { color = read(source, float(lod)); }
// both.frag
uniform sampler2D sharp, soft;
out vec4 color;
vec4 read(sampler2D image, float level) { return textureLod(image, vec2(0.5), level); }
void main() { float base = 0.0; color = read(sharp, 0.0) + read(soft, 3.0) + textureLod(sharp, vec2(0), base); })");
}

TEST_CASE("tone mapping is warned of only where all that it reads is clipped") {
    expect(R"(
"attachments": { "low": {}, "high": { "format": "rgba16f" } },
"passes": [
  { "fragment": "red.frag", "color": "low" },
  { "fragment": "red.frag", "color": "high" },
  { "use": "std/tonemap", "inputs": { "source": "low" } }, //! clipped-before-tonemap rgba16f
  { "use": "std/tonemap", "inputs": { "source": "high" }, "blend": "add" },
  { "fragment": "show.frag", "inputs": { "source": "low" }, "blend": "add" }, //! clipped-before-tonemap rgba8
  { "name": "tone map", "fragment": "std/mix.frag", "inputs": { "source": "high", "other": "low" },
    "uniforms": { "amount": 0.5 }, "blend": "add" }
]
// show.frag
#include "std/color.glsl"
uniform sampler2D source;
out vec3 color;
void main() { color = tonemap_aces(texture(source, vec2(0.5)).rgb); })");
    // The photo that this is given may be HDR, and the base format with it.
    expect(R"(
"textures": { "photo": {} },
"attachments": { "soft": {} },
"passes": [
  { "use": "std/blur", "inputs": { "source": "photo" }, "color": "soft" },
  { "use": "std/tonemap", "inputs": { "source": "soft" } }
])");
}

}  // namespace weft::test
