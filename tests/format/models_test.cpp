#include <cstdint>
#include <initializer_list>

#include "base/files.h"
#include "format/shading.h"

namespace weft::test {
namespace {

/// A PNG of one column: `low` under `high`.
std::string two_tone_png(Color low, Color high) {
    const TempDir folder;
    must(save_image(make_image(
                        {1, 2}, [&](int, int y) { return y == 0 ? low : high; }, SampleType::uint8),
                    folder / "a.png"));
    return FileReader().bytes(folder / "a.png");
}

/// Two squares fill the image, side by side. The left is "painted", with a map; the right is "plain".
Files obj_files() {
    return {{"model/two.obj",
             "mtllib two.mtl\nv -1 -1 0\nv 0 -1 0\nv 0 1 0\nv -1 1 0\nv 1 -1 0\nv 1 1 0\n"
             "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
             "usemtl painted\nf 1/1 2/2 3/3 4/4\nusemtl plain\nf 2/1 5/2 6/3 3/4\n"},
            {"model/two.mtl",
             "newmtl painted\nKd 1 0.5 1\nmap_Kd map.png\nPm 0\nPr 1\n"
             "newmtl plain\nKd 0.2 0.4 0.6\nd 0.8\nKe 0 1 0.2\nPm 0.6\nPr 0.4\n"},
            {"model/map.png", two_tone_png({0.4, 0, 0, 1}, {0, 0.8, 1, 1})}};
}

template <class T>
std::string raw(std::initializer_list<T> numbers) {
    return {reinterpret_cast<const char*>(numbers.begin()), numbers.size() * sizeof(T)};
}

/// The same model in glTF, whose texture coordinates run down. `storage` has its buffer and its image.
std::string gltf_text(const std::string& storage, const std::string& more_views = "") {
    return R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1]}],
        "nodes": [{"mesh": 0}, {"mesh": 1, "translation": [1, 0, 0]}],
        "meshes": [{"primitives": [{"mode": 6, "material": 0, "attributes": {"POSITION": 0, "TEXCOORD_0": 1}}]},
                   {"primitives": [{"mode": 6, "material": 1, "attributes": {"POSITION": 0}}]}],
        "materials": [{"name": "painted", "pbrMetallicRoughness": {"baseColorFactor": [1, 0.5, 1, 1],
                           "baseColorTexture": {"index": 0}, "metallicFactor": 0}},
                      {"name": "plain", "alphaMode": "BLEND", "emissiveFactor": [0, 1, 0.2], "pbrMetallicRoughness": {
                           "baseColorFactor": [0.2, 0.4, 0.6, 0.8], "metallicFactor": 0.6, "roughnessFactor": 0.4}}],
        "textures": [{"source": 0}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 4},
                      {"bufferView": 0, "byteOffset": 48, "componentType": 5126, "type": "VEC2", "count": 4}],
        "bufferViews": [{"buffer": 0, "byteLength": 80})" +
           more_views + "], " + storage + "}";
}

std::string glb_chunk(const std::string& type, std::string bytes, char padding) {
    bytes.append(-bytes.size() % 4, padding);
    return raw({static_cast<std::uint32_t>(bytes.size())}) + type + bytes;
}

Files model_files() {
    Files files = obj_files();
    const std::string vertices = raw<float>({-1, -1, 0, 0, -1, 0, 0, 1, 0, -1, 1, 0, 0, 1, 1, 1, 1, 0, 0, 0});
    files["model/two.bin"] = vertices;
    files["model/two.gltf"] =
        gltf_text(R"("buffers": [{"uri": "two.bin", "byteLength": 80}], "images": [{"uri": "map.png"}])");

    const std::string& png = files["model/map.png"];
    const std::string text =
        gltf_text(R"("images": [{"bufferView": 1, "mimeType": "image/png"}], "buffers": [{"byteLength": )" +
                      std::to_string(80 + png.size()) + "}]",
                  R"(, {"buffer": 0, "byteOffset": 80, "byteLength": )" + std::to_string(png.size()) + "}");
    const std::string chunks = glb_chunk("JSON", text, ' ') + glb_chunk({"BIN\0", 4}, vertices + png, '\0');
    files["model/two.glb"] = "glTF" + raw<std::uint32_t>({2, static_cast<std::uint32_t>(12 + chunks.size())}) + chunks;
    return files;
}

const std::string material_uniforms = R"(in vec2 v_texcoord; in vec3 v_normal;
    uniform vec4 u_baseColor; uniform vec3 u_emissive; uniform float u_metallic, u_roughness;
    uniform sampler2D u_baseColorMap, u_emissiveMap, u_normalMap;)";
const std::string base_color = "u_baseColor * texture(u_baseColorMap, v_texcoord)";

Image draw_model(const std::string& file, const std::string& expression, const std::string& graph_keys = "",
                 const std::string& draw_keys = "") {
    Files files = model_files();
    files["it.frag"] = shader_of(material_uniforms, expression);
    return render(graph_keys + R"("meshes": {"it": {"file": "model/)" + file + R"("}},
        "passes": [{"fragment": "it.frag", "cull": "back", "draws": [{"mesh": "it")" +
                      draw_keys + "}]}]",
                  files, square(2));
}

void check_parts(const Image& image, Color painted_low, Color painted_high, Color plain) {
    check_pixels(image, [&](int x, int y) { return x == 1 ? plain : y == 0 ? painted_low : painted_high; });
}

}  // namespace

TEST_CASE("each part of an OBJ, glTF or GLB file is drawn with its material, and its map upright") {
    for (const std::string file : {"two.obj", "two.gltf", "two.glb"}) {
        INFO(file);
        check_parts(draw_model(file, base_color), {0.4, 0, 0, 1}, {0, 0.4, 1, 1}, {0.2, 0.4, 0.6, 0.8});
        check_parts(
            draw_model(
                file,
                "vec4((u_emissive * texture(u_emissiveMap, v_texcoord).rgb).b, u_metallic, u_roughness, v_normal.z)"),
            {0, 0, 1, 1}, {0, 0, 1, 1}, {0.2, 0.6, 0.4, 1});
    }
}

TEST_CASE("a linear graph decodes colour maps, but not factors") {
    check_parts(draw_model("two.glb", base_color, R"("linear": true, )"), {0.1329, 0, 0, 1}, {0, 0.3019, 1, 1},
                {0.2, 0.4, 0.6, 0.8});
}

TEST_CASE("materials overrides one part's uniforms and inputs, over the draw's") {
    const Image image = draw_model("two.obj", base_color, R"("textures": {"map": "model/map.png"}, )", R"(,
        "uniforms": {"u_baseColor": [0.5, 0.5, 0.5, 1]},
        "materials": {"plain": {"uniforms": {"u_baseColor": [1, 0.25, 0, 1]}, "inputs": {"u_baseColorMap": "map"}}})");
    check_pixels(image, [](int x, int y) {
        const Color colors[2][2] = {{{0.2, 0, 0, 1}, {0, 0.4, 0.5, 1}}, {{0.4, 0, 0, 1}, {0, 0.2, 0, 1}}};
        return colors[x][y];
    });
}

TEST_CASE("a mesh with no material has a neutral one") {
    const std::string expression =
        "vec4((" + base_color + ").r, length(u_emissive), texture(u_normalMap, v_texcoord).yz)";
    const Image image = render(R"("meshes": {"quad": {"shape": "quad"}},
                                  "passes": [{"fragment": "it.frag", "draws": [{"mesh": "quad"}]}])",
                               {{"it.frag", shader_of(material_uniforms, expression)}}, square(2));
    check_pixels(image, Color{1, 0, 0.5, 1});
}

}  // namespace weft::test
