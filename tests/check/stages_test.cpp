#include <doctest/doctest.h>

#include "check/example.h"

namespace weft::test {

TEST_CASE("a stage's inputs must match the outputs before it") {
    expect(R"(
"passes": [{ "vertex": "my.vert", "fragment": "my.frag" }]
// my.vert
#version 410 core
out vec3 normal;
out vec2 wide;
flat out float stepped;
out float straight;
layout(location = 5) out float placed;
layout(location = 6) out float renamed;
void main() { normal = vec3(1); wide = vec2(1); stepped = straight = placed = renamed = 1; gl_Position = vec4(0); }
// my.frag
#version 410 core
in vec3 nromal; //! missing-varying did you mean 'normal'
in vec3 wide; //! varying-mismatch vec3 here, but vec2
in float stepped; //! varying-mismatch flat
noperspective in float straight; //! varying-mismatch noperspective here, but smooth
layout(location = 7) in float placed; //! varying-mismatch location 5
layout(location = 6) in float other_name;
in float never_read;
out vec4 color;
void main() { color = vec4(nromal + wide, stepped + straight + placed + other_name); })");
}

TEST_CASE("a block has the same members in both stages") {
    expect(R"(
"passes": [{ "vertex": "my.vert", "fragment": "my.frag" }]
// my.vert
#version 330 core
out Same { float a; float b; } same;
out Other { float c; float d; };
void main() { same.a = same.b = c = d = 1; gl_Position = vec4(0); }
// my.frag
#version 330 core
in Same { float a; float b; } renamed;
in Other { float c; float e; }; //! varying-mismatch but 'c' and 'd'
out vec4 color;
void main() { color = vec4(renamed.a + c + e); })");
}

TEST_CASE("stages share their uniform and storage blocks") {
    expect(R"(
"buffers": { "b": { "count": 1 } },
"passes": [{ "vertex": "my.vert", "fragment": "my.frag", "uniforms": { "a": 1, "b": 1 }, "storage": { "Data": "b" } }]
// my.vert
#version 430
uniform Settings { float a; };
readonly buffer Data { float values[]; };
void main() { gl_Position = vec4(a + values[0]); }
// my.frag
#version 430
uniform Settings { float b; }; //! uniform-conflict 'b' here, but 'a'
readonly buffer Data { float numbers[]; }; //! uniform-conflict 'numbers[]'
out vec4 color;
void main() { color = vec4(b + numbers[0]); })");
}

TEST_CASE("stages share their uniforms") {
    expect(R"(
"passes": [{ "vertex": "my.vert", "fragment": "my.frag" }]
// my.vert
uniform float gain = 1.0;
uniform float shared_gain = 1.0;
uniform float map;
void main() { gl_Position = vec4(gain * shared_gain); }
// my.frag
uniform float gain = 2.0; //! uniform-conflict initialiser
uniform float shared_gain;
uniform sampler2D map; //! uniform-conflict sampler2D here, but float
out vec4 color;
void main() { color = vec4(gain * shared_gain); })");
}

TEST_CASE("each colour target needs a written output of floats") {
    expect(R"(
"attachments": { "a": {}, "b": {}, "c": {} },
"passes": [
  { "fragment": "four.frag", "color": ["output", "a", "b",
    "c"] }, //! fragment-output no output 3
  { "fragment": "array.frag", "color": ["output", "a"] },
  { "fragment": "array.frag" },
  { "fragment": { "source": "void main() {}" }, "color_mask": "" }
]
// four.frag
out vec4 color;
out vec4 forgotten; //! fragment-output never written
out int id; //! fragment-output takes floats
void main() { color = vec4(1); id = 1; }
// array.frag
out vec4 colors[2];
void main() { colors[0] = colors[1] = vec4(1); })");
}

TEST_CASE("stages must suit the primitive") {
    expect(R"(
"meshes": { "quad": { "shape": "quad" },
  "patch": { "primitive": "patches", "patch_vertices": 1, "attributes": { "a_position": [[0, 0]] } } },
"passes": [
  { "fragment": "red.frag", "tess_evaluation": "my.tese", "draws": [{ "mesh": "patch" }] },
  { "fragment": "red.frag", "tess_evaluation": "my.tese" }, //! wrong-primitive a full-screen pass gives triangles
  { "fragment": "red.frag", "tess_control": "my.tesc", "draws": [{ "mesh": "patch" }] }, //! wrong-primitive tess_evaluation
  { "fragment": "red.frag", "geometry": "my.geom", "draws": [{ "mesh": "quad" }] }, //! wrong-primitive the mesh gives triangles
  { "fragment": "red.frag", "tess_evaluation": "my.tese", "geometry": "my.geom", "draws": [{ "mesh": "patch" }] } //! wrong-primitive tessellation gives lines
]
// my.tesc
#version 400 core
layout(vertices = 1) out;
void main() { gl_TessLevelOuter[0] = 1; }
// my.tese
#version 400 core
layout(isolines) in;
void main() { gl_Position = vec4(gl_TessCoord, 1); }
// my.geom
#version 330 core
layout(points) in;
layout(points, max_vertices = 1) out;
void main() { gl_Position = gl_in[0].gl_Position; EmitVertex(); })");
}

TEST_CASE("vertex inputs need data of their type") {
    expect(R"(
"meshes": { "quad": { "shape": "quad" } },
"buffers": {
  "good": { "count": 2, "attributes": { "a_offset": { "type": "vec2", "each": [0, 0] } } },
  "misspelt": { "count": 2, "attributes": { "a_ofset": { "type": "vec2", "each": [0, 0] } } },
  "whole": { "count": 2, "attributes": { "a_offset": { "type": "mat4", "random": {} } } } //! attribute-type gives mat4
},
"passes": [
  { "vertex": "my.vert", "fragment": "red.frag", "draws": [
    { "mesh": "quad", "instances": "good" },
    { "mesh": "quad", "instances": "misspelt" }, //! missing-attribute did you mean 'a_ofset'
    { "mesh": "quad", "instances": "whole" }] },
  { "vertex": "my.vert", "fragment": "red.frag", "attributes": { "a_offset": "a_texcoord" } },
  { "vertex": "my.vert", "fragment": "red.frag", "attributes": { "a_offset": "a_texcord" } }, //! missing-attribute 'a_texcoord'
  { "vertex": "my.vert", "fragment": "red.frag", "attributes": { "a_ofset": "a_texcoord" } } //! undeclared-vertex-input
]
// my.vert
in vec4 a_position;
in vec3 a_offset;
in float a_unused;
void main() { gl_Position = a_position + a_offset.xyzz; })");
}

TEST_CASE("a mesh and a shader that one param chooses go together") {
    expect(R"(
"params": { "dots": { "type": "bool", "default": false } },
"meshes": { "quad": { "shape": "quad" }, "dot": { "primitive": "points", "attributes": { "a_position": [[0, 0]] } } },
"passes": [{ "fragment": "red.frag",
  "geometry": { "by": "dots", "cases": { "false": null, "true": { "source": [
    "layout(points) in; layout(points, max_vertices = 1) out;", "void main() { EmitVertex(); }"] } } },
  "draws": [{ "mesh": { "by": "dots", "cases": { "false": "quad", "true": "dot" } } }] }])");
}

TEST_CASE("materials are named as their mesh names them, and each part needs its uniforms") {
    expect(R"(
"meshes": { "ship": { "file": "ship.obj" } },
"passes": [
  { "fragment": "tint.frag", "draws": [{ "mesh": "ship", "materials": {
    "hull": { "uniforms": { "tint": [1, 0, 0] } }, "glass": { "uniforms": { "tint": [0, 0, 1] } } } }] },
  { "fragment": "tint.frag", "draws": [{ "mesh": "ship", "materials": { //! missing-uniform
    "hull": { "uniforms": { "tint": [1, 0, 0] } } } }] },
  { "fragment": "red.frag", "draws": [{ "mesh": "ship", "materials": { "glas": {} } }] } //! unknown-material 'glass'
]
// ship.obj
mtllib ship.mtl
v 0 0 0
v 1 0 0
v 0 1 0
usemtl hull
f 1 2 3
usemtl glass
f 3 2 1
// ship.mtl
newmtl hull
newmtl glass)");
}

}  // namespace weft::test
