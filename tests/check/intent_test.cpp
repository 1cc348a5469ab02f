#include <doctest/doctest.h>

#include "check/example.h"

namespace weft::test {

TEST_CASE("only the end of a chain that nothing reads is warned of") {
    expect(R"(
"attachments": { "a": {}, "b": {} },
"passes": [
  { "fragment": "red.frag", "color": "a" },
  { "fragment": "std/copy.frag", "inputs": { "source": "a" }, "color": "b" }, //! unused-result nothing reads
  { "fragment": "red.frag" }, //! unused-result replaced by the pass at graph.json:7
  { "fragment": "std/copy.frag", "inputs": { "source": "a" } },
  { "fragment": "red.frag", "color": "a" } //! unused-result nothing reads
])");
}

TEST_CASE("a result that shows for some params, at some time or in some iteration is used") {
    expect(R"(
"params": { "over": { "type": "bool", "default": true }, "rounds": { "type": "int", "default": 1 } },
"attachments": { "a": {}, "b": {}, "spare": {} },
"passes": [
  { "fragment": "red.frag", "color": "a" },
  { "repeat": "rounds", "passes": [
    { "fragment": "std/copy.frag", "inputs": { "source": "a" }, "color": "b" },
    { "fragment": "std/copy.frag", "inputs": { "source": "b" }, "color": "a" } ] },
  { "fragment": "two.frag", "color": ["output", "spare"] },
  { "fragment": "std/copy.frag", "inputs": { "source": "b" }, "when": "over" },
  { "fragment": "red.frag", "when": "time < 1" },
  { "fragment": "red.frag", "viewport": [0, 0, 0.5, 1] },
  { "fragment": "red.frag", "color_mask": "r" }
]
// two.frag
out vec4 color, extra;
void main() { color = extra = vec4(1); })");
}

TEST_CASE("what a used graph gives its caller is used") {
    expect(R"(
"attachments": { "extra": {} },
"passes": [
  { "use": "effect.json" },
  { "use": "effect.json", "blend": "add", "outputs": { "given": "extra" } }
]
// effect.json
"attachments": { "given": {}, "kept": {} },
"passes": [
  { "fragment": "red.frag", "color": "given" },
  { "fragment": "red.frag", "color": "kept" }, //! unused-result
  { "fragment": "red.frag" }
])");
}

TEST_CASE("output that is switched off by params is warned of, but not by the clock") {
    expect(R"(
"params": { "show": { "type": "bool", "default": false } },
"passes": [{ "fragment": "red.frag", "when": "show" }] //! output-not-written switched off)");
    expect(R"(
"let": { "late": "time > 1" },
"passes": [{ "when": "late", "passes": [{ "fragment": "red.frag" }] }])");
}

TEST_CASE("a clear or a history that can show is not warned of") {
    expect(R"(
"params": { "reset": { "type": "bool", "default": true } },
"attachments": { "output": { "clear": [0, 0, 1] }, "last": { "persistent": true }, "held": { "persistent": true } },
"passes": [
  { "fragment": "std/copy.frag", "inputs": { "source": "last" }, "clear": { "color": 0 }, "when": "reset" },
  { "fragment": "red.frag", "color": "held", "when": "frame == 0" },
  { "fragment": "std/copy.frag", "inputs": { "source": "held" }, "color": "last" }
])");
}

TEST_CASE("the usual orders of opaque, blended and stencilled draws are not warned of") {
    expect(R"(
"meshes": { "quad": { "shape": "quad" } },
"objects": { "card": { "mesh": "quad" } },
"attachments": { "depth": { "format": "depth24_stencil8" } },
"passes": [
  { "fragment": "red.frag", "depth_stencil": "depth", "draws": ["card"] },
  { "fragment": "red.frag", "depth_stencil": "depth", "draws": ["card"], "blend": "add", "depth": { "test": "equal" } },
  { "fragment": "red.frag", "depth_stencil": "depth", "draws": ["card"] },
  { "fragment": "leaf.frag", "depth_stencil": "depth", "draws": ["card"], "blend": "alpha", "depth": { "write": true } },
  { "fragment": "red.frag", "depth_stencil": "depth", "draws": ["card"], "blend": "alpha" },
  { "fragment": "red.frag", "depth_stencil": "depth", "draws": ["card"], "depth": { "test": "always" } },
  { "fragment": "red.frag", "depth_stencil": "depth", "draws": ["card"], "clear": { "depth": 1 } },
  { "fragment": "red.frag", "depth_stencil": "depth", "stencil": { "test": "equal", "pass": "increment" } },
  { "fragment": "red.frag", "depth_stencil": "depth", "stencil": { "test": "equal", "ref": 1 } }
]
// leaf.frag
out vec4 color;
void main() { if (gl_FragCoord.x < 2.0) discard; color = vec4(1); })");
}

TEST_CASE("a stencil that is marked too late is warned of") {
    expect(R"(
"attachments": { "depth": { "format": "depth24_stencil8" } },
"passes": [
  { "fragment": "red.frag", "depth_stencil": "depth", "stencil": { "test": "equal", "ref": 1 } }, //! stencil-never-marked first
  { "fragment": "red.frag", "depth_stencil": "depth", "stencil": { "ref": 1, "pass": "replace" } }
])");
}

TEST_CASE("no depth test is warned of only where it shows") {
    expect(R"(
"cameras": { "main": {} },
"meshes": { "box": { "shape": "box" }, "quad": { "shape": "quad" } },
"objects": { "near": { "mesh": "box" }, "far": { "mesh": "box", "transform": { "translate": [0.2, 0, -2] } },
  "aside": { "mesh": "box", "transform": { "translate": [3, 0, -2] } } },
"passes": [
  { "fragment": "lit.frag", "draws": [{ "mesh": "box", "transform": { "scale": 50 } }] },
  { "fragment": "lit.frag", "draws": [{ "mesh": "quad" }] },
  { "fragment": "red.frag", "draws": ["near"] },
  { "fragment": "lit.frag", "draws": ["near"], "blend": "add" },
  { "fragment": "lit.frag", "draws": ["far", "near", "aside"], "cull": "back" },
  { "fragment": "lit.frag", "draws": ["near", "far"], "cull": "back" }, //! no-depth-test
  { "fragment": "lit.frag", "draws": ["near"] } //! no-depth-test 'box'
])");
}

TEST_CASE("the fixed-function matrices need no camera") {
    expect(R"(
"passes": [{ "vertex": { "source": "void main() { gl_Position = ftransform(); }" }, "fragment": "red.frag" }])");
}

TEST_CASE("a used graph has its caller's camera") {
    expect(R"(
"cameras": { "main": {} },
"passes": [{ "use": "effect.json" }]
// effect.json
"passes": [{ "fragment": { "source": "uniform vec3 u_camera; out vec3 color; void main() { color = u_camera; }" } }])");
}

TEST_CASE("a param is used by a value, a choice or the uniform of any case") {
    expect(R"(
"params": {
  "plain": { "type": "bool", "default": true },
  "tint": { "type": "color", "default": [1, 0, 0] },
  "wide": { "type": "float", "default": 1 },
  "gian": { "type": "float", "default": 1 } //! unused-param 'gain'
},
"passes": [
  { "fragment": { "by": "plain", "cases": { "true": "red.frag", "false": "tint.frag" } } },
  { "fragment": "gain.frag", "viewport": [0, 0, "wide", 1] }
]
// gain.frag
uniform float gain = 1.0;
out vec4 color;
void main() { color = vec4(gain); })");
}

TEST_CASE("a param that is wired by hand elsewhere may override an initialiser by accident") {
    expect(R"(
"params": { "gain": { "type": "float", "default": 3 } },
"passes": [
  { "fragment": "gain.frag", "uniforms": { "bias": "gain", "gain": 1 } },
  { "fragment": "gain.frag", "blend": "add" } //! accidental-param
]
// gain.frag
uniform float gain = 1.0;
uniform float bias = 0.0;
out vec4 color;
void main() { color = vec4(gain + bias); })");
}

}  // namespace weft::test
