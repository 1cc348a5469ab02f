#include <doctest/doctest.h>

#include "import/support.h"

namespace weft::test {

TEST_CASE("a plain shader has the clock, the size and its textures") {
    const LoneShader shader(R"(#ifdef GL_ES
        precision mediump float;
        #endif
        uniform sampler2D unread, u_tex0;
        uniform vec2 u_tex0Resolution, u_resolution, u_mouse; uniform float u_time;
        void main() {
            vec4 texel = texture2D(u_tex0, gl_FragCoord.xy / u_resolution + u_mouse);
            gl_FragColor = vec4(texel.rg, u_tex0Resolution.y / 10.0, u_time);
        })");
    check_pixels(shader.render(with_pattern(), 30), [](int x, int y) {
        return Color{pattern(x, y)[0], pattern(x, y)[1], 0.4F, 0.5F};
    });
}

TEST_CASE("a plain shader has sizes however it declares them") {
    const LoneShader shader(R"(#version 330
        #include "host.glsl"
        uniform vec3 iChannelResolution[4]; uniform sampler2D iChannel0; uniform ivec2 u_resolution; out vec4 o;
        void main() { o = vec4(iChannel0Resolution.x, iChannelResolution[0].y, u_resolution) / 10.0; })",
                            {{"host.glsl", "uniform vec2 iChannel0Resolution;"}});
    check_pixels(shader.render(with_pattern()), {0.8F, 0.4F, 0.8F, 0.4F});
}

TEST_CASE("a plain shader's other uniforms are params") {
    const LoneShader shader(R"(#version 330 core
        uniform float gain = 0.1, width; uniform vec3 u_color = vec3(0.3); uniform bool on; uniform int count;
        uniform mat2 turn; uniform float weights[2];
        out vec4 o;
        void main() { o = vec4(turn * vec2(gain, width), u_color.b + weights[1], on ? 0.1 * count : 1.0); })");
    const auto params = must(Pipeline::load(shader.file)).params();
    REQUIRE(params.size() == 5);
    CHECK(params[0].value == ParamValue{0.1});
    CHECK(params[2].type == ParamType::color);
    check_pixels(shader.render(), {0.1F, 0, 0.3F, 1});
    check_pixels(shader.render({.params = {{"width_", "0.6"}, {"on", "true"}, {"count", "2"}}}),
                 {0.1F, 0.6F, 0.3F, 0.2F});
}

TEST_CASE("a plain shader may use the names of other players") {
    const LoneShader shader(R"(uniform float time, iTime; uniform vec2 resolution;
        void mainImage(out vec4 o, vec2 p) { o = vec4(p / resolution, time, iTime / 2.0); }
        void main() { mainImage(gl_FragColor, gl_FragCoord.xy); })");
    check_pixels(shader.render({}, 30), [](int x, int y) { return Color{across(x), up(y), 0.5F, 0.25F}; });
}

TEST_CASE("a plain shader's includes are found after it is imported") {
    const LoneShader shader("#include \"lib/grey.glsl\"\nvoid main() { gl_FragColor = vec4(grey); }",
                            {{"lib/grey.glsl", "uniform float grey = 0.6;"}});
    check_pixels(shader.render(), {0.6F, 0.6F, 0.6F, 0.6F});
}

}  // namespace weft::test
