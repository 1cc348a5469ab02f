#include <doctest/doctest.h>

#include "check/example.h"

namespace weft::test {

TEST_CASE("a misspelt entry is one error, not also a missing one") {
    expect(R"(
"textures": { "photo": {} },
"passes": [
  { "fragment": "tint.frag", "uniforms": { "tnit": [1, 0, 0] } }, //! undeclared-uniform did you mean 'tint'
  { "fragment": "std/copy.frag", "inputs": { "sorce": "photo" } }, //! undeclared-sampler did you mean 'source'
  { "fragment": "std/copy.frag", "uniforms": { "source": 0 } } //! undeclared-uniform move it to "inputs"
])");
}

TEST_CASE("an error in one key hides no error in another") {
    expect(R"(
"meshes": { "quad": { "shape": "quad" } },
"passes": [
  { "fragment": "tint.frag", //! missing-uniform tint
    "cull": "bakc", //! unknown-word back
    "depth": { "test": "less" }, //! missing-target depth_stencil
    "draws": [{ "mesh": "quad", "transform": { "scale": [1, 2] } }] } //! wrong-length
])");
}

TEST_CASE("what could not be read is not also missing") {
    expect(R"(
"params": { "glow": { "type": "flaot", "default": 1 } }, //! unknown-word
"passes": [
  { "fragment": "tint.frag", "uniforms": { "tint": ["nothing", 0, 0] } }, //! unknown-name
  { "fragment": "tint.frag", "uniforms": { "tint": ["glow", 0, 0] } },
  { "fragment": "tint.frag", "values": { "tint": [1, 0, 0] } }, //! unknown-key
  { "shader": "tint.frag", "uniforms": { "tint": [1, 0, 0] } }, //! unknown-key
  { "fragment": "absent.frag", "uniforms": { "tint": [1, 0, 0] } }, //! unreadable-file
  { "fragment": "std/copy.frag", "inputs": { "source": "nothing" } } //! unknown-name
])");
}

TEST_CASE("every source of a uniform must have its length") {
    expect(R"(
"params": { "tint": { "type": "color", "default": [1, 0, 0, 1] } },
"cameras": { "sun": {} },
"passes": [
  { "fragment": "tint.frag" }, //! uniform-type the param of that name has 4 numbers
  { "fragment": "tint.frag", "uniforms": { "tint": "u_mouse" } }, //! uniform-type has 2 numbers
  { "fragment": "tint.frag", "uniforms": { "tint": "sun.view" } }, //! uniform-type has 16 numbers
  { "fragment": "tint.frag", "uniforms": { "tint": "sun.position" } },
  { "fragment": "built_in.frag" }
]
// built_in.frag
uniform vec3 u_resolution; //! uniform-type is vec2, not vec3
uniform int u_time; //! uniform-type is float, not int
uniform float u_frame;
uniform vec4 u_mouse;
out vec4 color;
void main() { color = vec4(u_resolution, u_time + u_frame); })");
}

TEST_CASE("structs are set by member, and arrays whole or by element") {
    expect(R"(
"passes": [
  { "fragment": "parts.frag", "uniforms": { "sun.color": [1, 1, 1], "taps": [1, 2], "scene.fog": 1 } },
  { "fragment": "parts.frag", "uniforms": { "sun": [1, 1, 1], "taps": [1, 2], "fog": 1 } }, //! undeclared-uniform 'sun.color'
  { "fragment": "parts.frag", "uniforms": { "sun.color": [1, 1, 1], "taps[2]": 2, "fog": 1 } }, //! undeclared-uniform past the end of 'taps'
  { "fragment": "parts.frag", "uniforms": { "sun.color": [1, 1, 1], "taps": 1, "fog": 1 } } //! uniform-type float[2]
]
// parts.frag
#version 330 core
struct Light { vec3 color; float unused; };
uniform Light sun;
uniform float taps[2];
uniform Scene { float fog; } scene;
out vec4 color;
void main() { color = vec4(sun.color, taps[1] * scene.fog); })");
}

TEST_CASE("an entry that serves several shaders needs one of them to declare it") {
    expect(R"(
"params": { "plain": { "type": "bool", "default": true } },
"meshes": { "quad": { "shape": "quad" } },
"objects": { "card": { "mesh": "quad", "uniforms": { "tint": [1, 0, 0],
  "shine": 1 } } }, //! undeclared-uniform shine
"passes": [
  { "fragment": "red.frag", "draws": ["card"] },
  { "fragment": "tint.frag", "draws": ["card"] },
  { "fragment": { "by": "plain", "cases": { "true": "red.frag", "false": "tint.frag" } }, "uniforms": { "tint": [1, 0, 0] } }
])");
}

TEST_CASE("cases that are not chosen and passes that are off are checked") {
    expect(R"(
"params": { "a": { "type": "bool", "default": false }, "b": { "type": "bool", "default": false } },
"passes": [
  { "fragment": { "by": "a", "cases": { "false": "red.frag", "true": "tint.frag" } } }, //! missing-uniform
  { "fragment": { "by": "a", "cases": { "false": "red.frag", "true": null } } }, //! missing-fragment
  { "repeat": 0, "passes": [{ "fragment": "std/copy.frag", "when": false }] }, //! missing-input
  { "fragment": "both.frag", "defines": { "A": { "by": "a", "cases": { "false": 0, "true": 1 } },
                                          "B": { "by": "b", "cases": { "false": 0, "true": 1 } } } }
]
// both.frag
#if A && B
#error not both //! glsl-preprocessor
#endif
out vec4 color;
void main() { color = vec4(1); })");
}

TEST_CASE("with too many combinations, each case is still checked") {
    std::string params;
    std::string defines;
    for (char name = 'a'; name <= 't'; ++name) {
        const std::string key = (params.empty() ? "\"" : ", \"") + std::string(2, name) + "\": ";
        params += key + R"({ "type": "bool", "default": false })";
        defines += key + R"({ "by": ")" + std::string(2, name) + R"(", "cases": { "false": 0, "true": 1 } })";
    }
    expect(R"("params": {)" + params + R"(}, "passes": [{ "fragment": "last.frag", "defines": {)" + defines + R"(} }]
// last.frag
#if tt
#error the last //! glsl-preprocessor
#endif
out vec4 color;
void main() { color = vec4(1); })");
}

TEST_CASE("shadow samplers need depth and a comparison, and others take none") {
    expect(R"(
"textures": { "photo": { "optional": true } },
"attachments": { "depth": { "format": "depth24" } },
"passes": [
  { "color": [], "depth_stencil": "depth", "clear": { "depth": 0.5 } },
  { "fragment": "shadow.frag", "inputs": { "map": { "from": "depth", "compare": "less" } } },
  { "fragment": "shadow.frag", "inputs": { "map": "depth" } }, //! sampler-type no "compare"
  { "fragment": "shadow.frag", "inputs": { "map": { "from": "photo", "compare": "less" } } }, //! sampler-type no depth
  { "fragment": "std/copy.frag", "inputs": { "source": { "from": "depth", "compare": "less" } } }, //! sampler-type
  { "fragment": "std/copy.frag", "inputs": { "source": { "from": "photo", "previous": true } } }, //! misplaced-key
  { "fragment": "std/copy.frag", "inputs": { "source": { "from": "photo", "level": 1 } } }, //! misplaced-key textureLod
  { "fragment": "layers.frag", "inputs": { "sky": "photo" } }
]
// shadow.frag
uniform sampler2DShadow map;
out vec4 color;
void main() { color = vec4(texture(map, vec3(0.5))); }
// layers.frag
uniform sampler1D sky; //! sampler-type sampler1D
uniform sampler3D unused;
out vec4 color;
void main() { color = texture(sky, 1.0); })");
}

TEST_CASE("a used graph is checked once, and its textures must come from somewhere") {
    expect(R"(
"textures": { "photo": {} },
"passes": [
  { "use": "effect.json", "inputs": { "source": "photo" } },
  { "use": "effect.json", "when": false } //! missing-input 'source'
]
// effect.json
"textures": { "source": {}, "mask": { "optional": true },
  "grain": "absent.png" }, //! unreadable-file absent.png
"passes": [{ "fragment": "tint.frag" }] //! missing-uniform)");
}

}  // namespace weft::test
