#include <doctest/doctest.h>

#include "check/example.h"

namespace weft::test {

TEST_CASE("targets must suit the state and the clears of their pass") {
    expect(R"(
"attachments": { "depth": { "format": "depth24" }, "glow": {} },
"passes": [
  { "fragment": "red.frag", "color": "depth" }, //! target-format depth_stencil
  { "fragment": "red.frag", "depth_stencil": "glow", "stencil": {} }, //! target-format holds colours
  { "fragment": "red.frag", "depth_stencil": "depth", "clear": { "stencil": 1 } }, //! target-format depth24_stencil8
  { "fragment": "red.frag", "stencil": {} }, //! missing-target depth24_stencil8
  { "fragment": "red.frag", "clear": { "depth": 1 } }, //! missing-target depth24
  { "color": [], "depth_stencil": "depth", "clear": { "color": 1 } }, //! missing-target no colour target
  { "color": [] } //! missing-target draws to nothing
])");
}

TEST_CASE("a use's results go to attachments of their own, the first of colours") {
    expect(R"(
"attachments": { "depth": { "format": "depth24" } },
"passes": [
  { "use": "effect.json", "outputs": { "extra": "output" } }, //! repeated-target
  { "use": "effect.json", "color": "depth" } //! target-format outputs
]
// effect.json
"attachments": { "extra": {} },
"passes": [{ "fragment": "red.frag" }, { "fragment": "red.frag", "color": "extra" }])");
}

TEST_CASE("an attachment's keys must agree") {
    expect(R"(
"attachments": {
  "output": { "scale": 0.5, //! misplaced-key base size
    "format": "depth24" }, //! target-format
  "both": { "scale": 0.5, "size": [4, 4] }, //! misplaced-key not both
  "depth": { "format": "depth24", "clear": [1, 1, 1] } //! misplaced-key one number
},
"passes": [{ "fragment": "red.frag" }])");
}

TEST_CASE("cameras that can show nothing") {
    expect(R"(
"cameras": {
  "still": { "position": [0, 0, 0] }, //! degenerate-camera stands on its target
  "upless": { "up": [0, 0, 0] }, //! degenerate-camera up
  "wide": { "fov": 180 }, //! degenerate-camera fov
  "behind": { "near": -1 }, //! degenerate-camera near
  "thin": { "near": 100 }, //! degenerate-camera one distance
  "flat": { "ortho_height": 0 }, //! degenerate-camera height
  "map": { "ortho_height": 2, "near": -1, "position": [0, 3, 0] },
  "moving": { "position": [0, 0, "time"] }
},
"passes": [{ "fragment": "red.frag" }])");
}

TEST_CASE("viewer keys are characters or names, in either case") {
    expect(R"(
"params": {
  "a": { "type": "float", "default": 0, "keys": { "up": "page_up", "down": "[" } },
  "b": { "type": "bool", "default": true, "keys": { "toggle": "PAGEDOWN" } }, //! unknown-viewer-key 'PAGE_DOWN'
  "c": { "type": "bool", "default": true, "keys": { "toggle": "LEFT_BRACKET" } } //! viewer-key-clash 'a'
},
"passes": [{ "fragment": "tint.frag", "uniforms": { "tint": ["a", "b", "c"] } }])");
}

}  // namespace weft::test
