#include <cmath>

#include "format/shading.h"

namespace weft::test {
namespace {

/// A quad that fills the right half of a 4x4 image, 3 from the eye, and is seen from behind the origin.
Image draw_quad(const std::string& vertex, const std::string& fragment, const std::string& uniforms = "") {
    return render(R"("format": "rgba32f", "meshes": {"quad": {"shape": "quad"}},
        "cameras": {"eye": {"position": [0, 0, -3], "ortho_height": 2}},
        "passes": [{)" +
                      std::string(vertex.empty() ? "" : R"("vertex": "it.vert", )") +
                      R"("fragment": "it.frag", "uniforms": {)" + uniforms + R"(}, "draws": [{"mesh": "quad",
                    "transform": {"scale": [0.5, 1, 1], "rotate": [0, 180, 0], "translate": [-0.5, 0, 0]}}]}])",
                  {{"it.vert", vertex}, {"it.frag", fragment}}, square(4));
}

void check_quad(const Image& image, const std::function<Color(float u, float v)>& expected) {
    check_pixels(image, [&](int x, int y) { return x < 2 ? Color{} : expected((x - 1.5F) / 2, (y + 0.5F) / 4); });
}

Color texcoords(float u, float v) { return {u, v, 0, 1}; }

}  // namespace

TEST_CASE("ftransform and the fixed-function matrices place a draw alike") {
    for (const std::string position :
         {"ftransform()", "gl_ModelViewProjectionMatrix * gl_Vertex",
          "gl_ProjectionMatrix * gl_ModelViewMatrix * gl_Vertex", "gl_Vertex * gl_ModelViewProjectionMatrixTranspose",
          "gl_ModelViewProjectionMatrix * gl_ModelViewMatrixInverse * gl_ModelViewMatrix * gl_Vertex"}) {
        INFO(position);
        check_quad(draw_quad("void main() { gl_TexCoord[1] = gl_TextureMatrix[0] * gl_MultiTexCoord1; gl_Position = " +
                                 position + "; }",
                             "void main() { gl_FragColor = gl_TexCoord[1]; }"),
                   texcoords);
    }
}

TEST_CASE("a legacy fragment shader needs no vertex shader of its own") {
    const std::string fragment = "void main() { gl_FragColor = gl_Color * gl_TexCoord[0]; }";
    check_quad(draw_quad("", fragment), texcoords);
    const Image image =
        render(R"("attachments": {"a": {}}, "passes": [{"fragment": "it.frag", "color": "a"},
                                  {"fragment": "flip.frag", "inputs": {"texture": "a"}}])",
               {{"it.frag", fragment}, {"flip.frag", R"(uniform sampler2D texture; varying vec2 v_texcoord;
                                    void main() { gl_FragData[0] = texture2D(texture, v_texcoord.ts); })"}},
               square(4));
    check_pixels(image, [](int x, int y) { return texcoords((y + 0.5F) / 4, (x + 0.5F) / 4); });
}

TEST_CASE("gl_LightSource and gl_FrontMaterial light a quad in eye space, per vertex and per fragment") {
    const Image per_vertex =
        draw_quad(R"(#version 110
        void main() {
            float facing = dot(normalize(gl_NormalMatrix * gl_Normal), gl_LightSource[0].position.xyz);
            gl_FrontColor = gl_LightModel.ambient * gl_FrontMaterial.ambient + facing * gl_FrontLightProduct[0].diffuse;
            gl_Position = ftransform();
        })",
                  "void main() { gl_FragColor = gl_Color; }",
                  R"("gl_LightSource[0].position": [0.6, 0, 0.8, 0], "gl_FrontMaterial.diffuse": [1, 0.5, 2, 1])");
    check_quad(per_vertex, [](float, float) { return Color{0.84, 0.44, 1, 1}; });

    const Image per_fragment =
        draw_quad(R"(#version 120
        varying vec3 place;
        void main() { place = vec3(gl_ModelViewMatrix * gl_Vertex); gl_Position = ftransform(); })",
                  R"(#version 120
        varying vec3 place;
        void main() {
            gl_FragColor = vec4(0);
            for (int i = 0; i < 2; ++i) gl_FragColor += gl_LightSource[i].diffuse * distance(place, gl_LightSource[i].position.xyz);
        })",
                  R"("gl_LightSource[0].diffuse": [0, 1, 0, 0], "gl_LightSource[1].diffuse": [1, 0, 0, 0],
                                            "gl_LightSource[1].position": [0, 0, -2, 1])");
    check_quad(per_fragment, [](float u, float v) {
        return Color{std::hypot(u, 2 * v - 1, 1.F), std::hypot(u, 2 * v - 1, 4.F), 0, 0};
    });
}

TEST_CASE("GLSL ES runs, with its precision qualifiers, also beside a core stage") {
    const std::string es2_vertex = R"(#version 100
        attribute highp vec4 a_position; attribute mediump vec2 a_texcoord; varying lowp vec2 v_texcoord;
        uniform highp mat4 u_modelViewProjectionMatrix;
        void main() { v_texcoord = a_texcoord; gl_Position = u_modelViewProjectionMatrix * a_position; })";
    const std::string es2_fragment = R"(#version 100
        #extension GL_OES_standard_derivatives : enable
        precision mediump float; varying lowp vec2 v_texcoord;
        void main() { gl_FragColor = vec4(v_texcoord, 0.0, 2.0 * dFdx(v_texcoord.x)); })";
    const std::string es3_fragment = R"(#version 300 es
        precision highp float; in vec2 v_texcoord; layout(location = 0) out mediump vec4 color;
        void main() { color = vec4(v_texcoord, 0, 1); })";
    check_quad(draw_quad(es2_vertex, es2_fragment), texcoords);
    check_quad(draw_quad(es2_vertex, es3_fragment), texcoords);
    check_quad(draw_quad("", es2_fragment), texcoords);
}

TEST_CASE("the includes work in legacy GLSL and GLSL ES") {
    for (const std::string head : {"", "#version 100\nprecision mediump float;\n", "#version 120\n"}) {
        INFO(head);
        const std::string fragment = head + R"(
            #include "std/color.glsl"
            #include "std/lighting.glsl"
            #include "std/noise.glsl"
            void main() { gl_FragColor = vec4(luma(vec3(1, 0, 0)), fresnel(0.5, 0.04), perlin(vec2(3)), 1); })";
        check_pixels(render(R"("passes": [{"fragment": "it.frag"}])", {{"it.frag", fragment}}, square(1)),
                     Color{0.299, 0.07, 0, 1});
    }
}

TEST_CASE("a mistake in a legacy shader is reported at the author's line and column") {
    const auto problems = diagnose(R"("passes": [{"fragment": "old.frag"}])",
                                   {{"old.frag",
                                     "uniform sampler2D texture;\nvoid main() {\n"
                                     "  gl_FragColor = texture2D(texture, gl_TexCoord[0].st) * gian;\n}\n"}});
    CHECK(printed(problems).find("old.frag:3:58: error") != std::string::npos);
}

TEST_CASE("the planes that generate coordinates have OpenGL's defaults, and can be set") {
    const Image image =
        draw_quad(R"(#version 150 compatibility
        #ifdef GL_compatibility_profile
        void main() {
            gl_TexCoord[0] = vec4(dot(gl_Vertex, gl_ObjectPlaneS[0]), dot(gl_Vertex, gl_EyePlaneT[7]),
                                  dot(gl_Vertex, gl_ObjectPlaneR[0]), dot(gl_Vertex, gl_ClipPlane[1]));
            gl_Position = ftransform();
        }
        #endif)",
                  "void main() { gl_FragColor = gl_TexCoord[0]; }", R"("gl_ClipPlane[1]": [0, 0, 0, 0.5])");
    check_quad(image, [](float u, float v) { return Color{2 * u - 1, 2 * v - 1, 0, 0.5}; });
}

TEST_CASE("legacy shaders draw to several targets, compare with shadow2D, and have fog") {
    const Files files{{"two.frag", R"(void main() {
                           gl_FragData[0] = vec4(0.2); gl_FragData[1] = gl_Fog.color * gl_Fog.scale; gl_FragDepth = 0.3; })"},
                      {"join.frag", R"(uniform sampler2D a, b; uniform sampler2DShadow z;
        void main() {
            gl_FragColor = vec4(texture2DProj(a, gl_TexCoord[0]).r, texture2D(b, gl_TexCoord[0].st).g,
                                shadow2DProj(z, vec4(1, 1, 0.5, 2)).r, shadow2D(z, vec3(0.5, 0.5, 0.4)).r);
        })"}};
    const Image image = render(R"("attachments": {"a": {}, "b": {}, "z": {"format": "depth24"}},
        "passes": [{"fragment": "two.frag", "color": ["a", "b"], "depth_stencil": "z", "depth": {"write": true},
                    "uniforms": {"gl_Fog.color": [0, 2, 0, 1], "gl_Fog.start": 1, "gl_Fog.end": 6}},
                   {"fragment": "join.frag", "inputs": {"a": "a", "b": "b", "z": {"from": "z", "compare": "less"}}}])",
                               files, square(2));
    check_pixels(image, Color{0.2, 0.4, 1, 0});
}

}  // namespace weft::test
