#include "support/gltf.h"

#include <cmath>

#include "base/files.h"
#include "format/shading.h"

namespace weft::test {
namespace {

using nlohmann::json;

/// A glTF model of upright rectangles in clip space, and the graphs that draw it.
struct Rectangles : GltfBuilder {
    /// Adds a node with a rectangle of full height, and returns its primitive.
    json& add_rectangle(float left, float right, const json& material = json::object(), float z = 0) {
        const json attributes{{"POSITION", add_floats(3, {left, -1, z, right, -1, z, right, 1, z, left, 1, z})},
                              {"TEXCOORD_0", add_floats(2, {0, 1, 1, 1, 1, 0, 0, 0})}};
        const json primitive{{"mode", 6}, {"attributes", attributes}, {"material", add("materials", material)}};
        add("nodes", {{"mesh", add("meshes", {{"primitives", {primitive}}})}});
        return file["meshes"].back()["primitives"][0];
    }

    /// Adds a texture of 2×2 texels, and returns a material's reference to it.
    json add_map(const std::function<Color(int, int)>& color, const json& sampler = json::object()) {
        const TempDir folder;
        must(save_image(make_image({2, 2}, color, SampleType::uint8), folder / "map.png"));
        const std::size_t image = add("images", {{"bufferView", add_view(FileReader().bytes(folder / "map.png"))}});
        return {{"index", add("textures", {{"source", image}, {"sampler", add("samplers", sampler)}})}};
    }

    static json tinted(Color color, const char* mode = "BLEND") {
        return {{"alphaMode", mode}, {"pbrMetallicRoughness", {{"baseColorFactor", color}}}};
    }

    std::string graph(const std::string& draw_keys) const {
        return graph_keys + R"("meshes": {"it": {"file": "it.glb"}}, "passes": [{"fragment": "it.frag", )" + pass_keys +
               R"("draws": [{"mesh": "it")" + draw_keys + "}]}]";
    }

    Files files(const std::string& expression) {
        return {{"it.glb", glb()},
                {"it.frag", shader_of(R"(in vec2 v_texcoord; in vec3 v_normal; uniform vec4 u_baseColor;
                     uniform float u_alphaCutoff; uniform sampler2D u_baseColorMap, u_metallicRoughnessMap, u_occlusionMap;)",
                                      expression)},
                {"moved.vert", R"(#version 330 core
                     in vec3 a_position, a_previous_position, a_normal; in vec4 a_tangent;
                     out vec2 v_texcoord; out vec3 v_normal;
                     void main() {
                         v_texcoord = vec2(a_position.x - a_previous_position.x, a_tangent.y);
                         v_normal = a_normal;
                         gl_Position = vec4(a_position.xy, 0, 1);
                     })"}};
    }

    Image drawn(const std::string& expression, const std::string& draw_keys = "", int frame = 0) {
        return render(graph(draw_keys), files(expression), square(4), frame);
    }

    std::string graph_keys, pass_keys;
};

}  // namespace

TEST_CASE_FIXTURE(Rectangles, "metallic-roughness and occlusion maps are data, and are white where there are none") {
    const json map = add_map([](int, int) { return Color{0.6, 0.4, 0.2, 1}; });
    add_rectangle(-1, 0, {{"occlusionTexture", map}, {"pbrMetallicRoughness", {{"metallicRoughnessTexture", map}}}});
    add_rectangle(0, 1);
    graph_keys = R"("linear": true, )";
    check_pixels(
        drawn("vec4(texture(u_occlusionMap, v_texcoord).r, texture(u_metallicRoughnessMap, v_texcoord).gb, 1)"),
        [](int x, int) {
            return x < 2 ? Color{0.6, 0.4, 0.2, 1} : Color{1, 1, 1, 1};
        });
}

TEST_CASE_FIXTURE(Rectangles, "only an opaque material loses its alpha, and only a masked one has a cutoff") {
    const json map = add_map([](int, int) { return Color{1, 1, 1, 0.8}; });
    float left = -1;
    for (const char* mode : {"OPAQUE", "MASK", "BLEND"}) {
        json material = tinted({1, 1, 1, 0.5}, mode);
        material["pbrMetallicRoughness"]["baseColorTexture"] = map;
        material["alphaCutoff"] = 0.2;
        add_rectangle(left, 1, material);
        left += 0.5F;
    }
    const std::string shown = "vec4(u_baseColor.a * texture(u_baseColorMap, v_texcoord).a, u_alphaCutoff, 0, 1)";
    const Color opaque{1, 0, 0, 1}, masked{0.4, 0.2, 0, 1}, blended{0.4, 0, 0, 1};
    check_pixels(drawn(shown), [&](int x, int) { return x == 0 ? opaque : x == 1 ? masked : blended; });
    check_pixels(drawn(shown, R"(, "parts": "opaque")"), [&](int x, int) { return x == 0 ? opaque : masked; });
    check_pixels(drawn(shown, R"(, "parts": "blended")"), [&](int x, int) { return x < 2 ? Color{} : blended; });
}

TEST_CASE_FIXTURE(Rectangles, "a map is sampled as its sampler says, along each axis") {
    for (const int minify : {9728, 9987}) {
        Rectangles stage;
        const json map = stage.add_map(
            [](int x, int y) {
                return Color{1.0F * x, 1.0F * y, 0, 1};
            },
            {{"magFilter", 9728}, {"minFilter", minify}, {"wrapS", 33071}, {"wrapT", 33648}});
        stage.add_rectangle(-1, 1, {{"pbrMetallicRoughness", {{"baseColorTexture", map}}}});
        check_pixels(stage.drawn("texture(u_baseColorMap, v_texcoord + 1.0)"), [](int, int y) {
            return Color{1, y < 2 ? 1.0F : 0.0F, 0, 1};
        });
    }
}

TEST_CASE_FIXTURE(Rectangles, "a_texcoord is for the first map that the shader reads") {
    const json map = add_map([](int x, int) { return Color{1.0F * x, 0, 0, 1}; }, {{"magFilter", 9728}});
    json shifted = map;
    shifted["extensions"]["KHR_texture_transform"]["offset"] = {0.5, 0};
    add_rectangle(-1, 1, {{"occlusionTexture", shifted}, {"pbrMetallicRoughness", {{"baseColorTexture", map}}}});
    check_pixels(drawn("texture(u_baseColorMap, v_texcoord)"), [](int x, int) {
        return Color{x < 2 ? 0.F : 1.F, 0, 0, 1};
    });
    check_pixels(drawn("texture(u_occlusionMap, v_texcoord)"), [](int x, int) {
        return Color{x < 2 ? 1.F : 0.F, 0, 0, 1};
    });
}

TEST_CASE_FIXTURE(Rectangles, "cull material keeps the backs of double-sided parts alone") {
    add_rectangle(0, -1, {{"doubleSided", true}});
    add_rectangle(1, 0);
    pass_keys = R"("cull": "material", )";
    check_rectangle(drawn("vec4(1)"), {0, 0}, {2, 4}, {1, 1, 1, 1});
    pass_keys = R"("cull": "back", )";
    check_pixels(drawn("vec4(1)"), Color{});
}

TEST_CASE_FIXTURE(Rectangles, "a material's when hides its parts") {
    add_rectangle(-1, 0);
    add_rectangle(0, 1, {{"name", "lid"}});
    const std::string lid = R"(, "materials": {"lid": {"when": "frame > 0"}})";
    check_rectangle(drawn("vec4(1)", lid), {0, 0}, {2, 4}, {1, 1, 1, 1});
    check_pixels(drawn("vec4(1)", lid, 1), Color{1, 1, 1, 1});
}

TEST_CASE_FIXTURE(Rectangles, "blended parts are drawn from back to front, as the camera and their animation move") {
    add_rectangle(-9, 9, tinted({1, 0, 0, 1}), 0.5);
    add_rectangle(-9, 9, tinted({0, 1, 0, 1}), 0);
    add_channel(0, 1, "translation", {0, 1}, {0, 0, 0, 0, 0, 1});
    graph_keys = R"("cameras": {"eye": {"position": [0, 0, "frame == 1 ? -3 : 3"], "fov": 10}}, )";
    const std::string keys = R"(, "parts": "blended", "animation": {})";
    check_pixels(drawn("u_baseColor", keys, 0), Color{1, 0, 0, 1});
    check_pixels(drawn("u_baseColor", keys, 1), Color{0, 1, 0, 1});
    check_pixels(drawn("u_baseColor", keys, 50), Color{0, 1, 0, 1});
}

TEST_CASE_FIXTURE(Rectangles,
                  "an author's vertex shader gets posed positions, and the same ones in any order of frames") {
    add_rectangle(-1, -0.5);
    add_channel(0, 0, "scale", {0}, {0, 0, 0});
    add_channel(1, 0, "translation", {0, 2}, {0, 0, 0, 2, 0, 0});
    file["animations"][1]["name"] = "slide";
    pass_keys = R"("vertex": "moved.vert", )";
    const GraphFolder folder(graph(R"(, "animation": {"name": "slide"})"), files("vec4(1, v_texcoord.x, 0, 1)"));
    for (const bool optimize : {true, false}) {
        Renderer renderer = open_renderer(folder.graph(), {.size = Extent{4, 4}, .optimize = optimize});
        for (const int frame : {3, 1, 6, 2})
            check_rectangle(draw(renderer, Frame::at(frame, 2)), {frame % 4, 0}, {1, 4}, {1, 0.5, 0, 1});
    }
    check_rectangle(drawn("vec4(1, v_texcoord.x, 0, 1)", "", 30), {0, 0}, {1, 4}, {1, 0, 0, 1});
    check_rectangle(drawn("vec4(1)", R"(, "animation": {"name": 1, "time": 1})"), {2, 0}, {1, 4}, {1, 1, 1, 1});
}

TEST_CASE_FIXTURE(Rectangles, "normals and tangents turn with their node, and morph targets follow their weights") {
    const std::size_t widen = add_floats(3, {0, 0, 0, 2, 0, 0, 2, 0, 0, 0, 0, 0});
    add_rectangle(-1, -1)["targets"] = {{{"POSITION", widen}}};
    add_channel(0, 0, "weights", {0, 1}, {0, 1});
    check_rectangle(drawn("vec4(1)", R"(, "animation": {"time": 0.75})"), {0, 0}, {3, 4}, {1, 1, 1, 1});

    Rectangles turned;
    turned.add_rectangle(-9, 9);
    turned.add_channel(0, 0, "rotation", {0}, {0, std::sin(0.3F), 0, std::cos(0.3F)});
    turned.add_channel(1, 0, "rotation", {0}, {0, 0, std::sqrt(0.5F), std::sqrt(0.5F)});
    turned.pass_keys = R"("vertex": "moved.vert", )";
    const std::string shown = "vec4(v_normal.xz, v_texcoord.y, 1)";
    check_pixels(turned.drawn(shown, R"(, "animation": {})"), Color{std::sin(0.6F), std::cos(0.6F), 0, 1});
    check_pixels(turned.drawn(shown, R"(, "animation": {"name": 1})"), Color{0, 1, 1, 1});
}

TEST_CASE_FIXTURE(Rectangles, "an animation that the mesh lacks is an error, unless any will do") {
    add_rectangle(-1, 1);
    const auto problems = [&](const std::string& animation) {
        return printed(diagnose(graph(R"(, "animation": )" + animation), files("vec4(1)")));
    };
    CHECK(problems("{}").empty());
    add_channel(0, 0, "scale", {0}, {1, 1, 1});
    file["animations"][0]["name"] = "walk";
    CHECK(problems(R"({"name": "wlak"})").find("did you mean 'walk'") != std::string::npos);
    CHECK(problems(R"({"name": 1})").find("it has 1, counted from 0") != std::string::npos);
}

TEST_CASE_FIXTURE(Rectangles,
                  "a model that is given as an input stands in for a mesh, and values can name its bounds") {
    add_rectangle(-1, 1);
    const TempDir folder;
    Settings settings = square(4);
    settings.inputs = {{"", folder.write("other.OBJ", "v 2 0 0\nv 5 0 0\nv 5 4 0\nv 2 4 0\nf 1 2 3 4\n")}};
    const std::string keys = R"(, "transform": {"translate": ["-it.center.x", "-it.center.y", 0]},
        "uniforms": {"u_baseColor": ["it.min.x / 10", "it.max.y / 10", "it.radius / 10", 1]})";
    check_pixels(render(graph(keys), files("u_baseColor"), settings), Color{0.2, 0.4, 0.25, 1});
}

TEST_CASE_FIXTURE(Rectangles, "a mesh's vertices, indices and materials can be read as storage, but not written") {
    add_rectangle(0, 0.25, tinted({0.2, 0, 0, 1}));
    add_rectangle(0.5, 0.75, tinted({0.6, 0, 0, 1}));
    const std::string keys = R"("meshes": {"it": {"file": "it.glb"}}, "passes": [{"fragment": "it.frag",
        "storage": {"Vertices": "it.vertices", "Indices": "it.indices", "Materials": "it.materials"}}])";
    const std::string shader = R"(#version 430
        #include "std/mesh_storage.glsl"
        out vec4 color;
        void main() {
            Vertex second = vertices[indices[3 * int(gl_FragCoord.x) + 1]];
            color = vec4(second.position.x, materials[second.material].base_color.r, indices.length() / 20.0, second.normal.z);
        })";
    check_pixels(render(keys, {{"it.glb", glb()}, {"it.frag", shader}}, square(4)), [](int x, int) {
        return x < 2 ? Color{0.25, 0.2, 0.6, 1} : Color{0.75, 0.6, 0.6, 1};
    });
    const std::string writes = R"("meshes": {"it": {"shape": "box"}}, "passes": [{"storage": {"B": "it.indices"},
        "compute": {"source": "#version 430\nlayout(local_size_x = 1) in; layout(std430) buffer B { int i[]; }; void main() { i[0] = 1; }"}}])";
    CHECK(printed(diagnose(writes)).find("a mesh can only be read") != std::string::npos);
}

}  // namespace weft::test
