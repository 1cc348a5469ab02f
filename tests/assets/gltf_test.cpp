#include <glm/geometric.hpp>
#include <nlohmann/json.hpp>

#include "assets/mesh/mesh_file.h"
#include "fixtures.h"
#include "support/temp_dir.h"

namespace weft::test {
namespace {

using nlohmann::json;

/// A unit square in the plane z = 0, as a fan, for tests to change.
struct Square {
    Square() { add_attribute("POSITION", bytes_of<float>({0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0}), 5126, "VEC3"); }

    json& primitive() { return file["meshes"][0]["primitives"][0]; }

    std::size_t add_view(const std::string& bytes) {
        file["bufferViews"].push_back({{"buffer", 0}, {"byteOffset", buffer.size()}, {"byteLength", bytes.size()}});
        buffer += bytes + std::string(-bytes.size() % 4, '\0');
        return file["bufferViews"].size() - 1;
    }

    std::size_t add_accessor(const std::string& bytes, int component, const char* type) {
        const std::size_t view = add_view(bytes);
        file["accessors"].push_back({{"bufferView", view}, {"componentType", component}, {"type", type}, {"count", 4}});
        return file["accessors"].size() - 1;
    }

    json& add_attribute(const char* name, const std::string& bytes, int component, const char* type) {
        primitive()["attributes"][name] = add_accessor(bytes, component, type);
        return file["accessors"].back();
    }

    std::string glb() {
        file["buffers"] = {{{"byteLength", buffer.size()}}};
        std::string text = file.dump();
        text.append(-text.size() % 4, ' ');
        const auto size = [](std::size_t bytes) {
            return bytes_of<std::uint32_t>({static_cast<std::uint32_t>(bytes)});
        };
        return "glTF" + size(2) + size(28 + text.size() + buffer.size()) + size(text.size()) + "JSON" + text +
               size(buffer.size()) + std::string("BIN\0", 4) + buffer;
    }

    Mesh read(std::string_view bytes) { return read_mesh(dir.write("model", bytes), files, warnings); }
    MeshPart part() { return read(glb()).parts.at(0); }

    json file = json::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
                                "meshes": [{"primitives": [{"mode": 6}]}]})");
    std::string buffer;
    TempDir dir;
    FileReader files;
    Diagnostics warnings;
};

}  // namespace

TEST_CASE_FIXTURE(Square, "every primitive mode is read") {
    const auto in_mode = [&](int mode) {
        primitive()["mode"] = mode;
        return part();
    };
    CHECK(in_mode(0).primitive == Primitive::points);
    CHECK(in_mode(1).primitive == Primitive::lines);
    CHECK(in_mode(2).indices == std::vector<std::uint32_t>{0, 1, 2, 3, 0});
    CHECK(in_mode(3).primitive == Primitive::line_strip);
    CHECK(surface_area(in_mode(4)) == 0.5F);
    CHECK(surface_area(in_mode(6)) == 1);
    primitive()["indices"] = add_accessor(bytes_of({0, 1, 3, 2}), 5121, "SCALAR");
    const MeshPart strip = in_mode(5);
    REQUIRE(strip.vertex_count() == 6);
    for (int i = 0; i < 6; ++i) CHECK(near(vertex_value(strip, attribute::normal, i), {0, 0, 1}));
}

TEST_CASE_FIXTURE(Square, "nodes place their meshes, and a mirror leaves them facing outwards") {
    add_attribute("NORMAL", bytes_of<float>({0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1}), 5126, "VEC3");
    file["nodes"] = json::parse(R"([{"matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,5,1], "children": [1]},
        {"mesh": 0, "translation": [1, 0, 0], "rotation": [0, 0.70710678, 0, 0.70710678], "scale": [-2, 3, 1]},
        {"mesh": 0, "name": "in no scene"}])");
    const Mesh mesh = read(glb());
    REQUIRE(mesh.parts.size() == 1);
    const MeshPart& placed = mesh.parts[0];
    CHECK(near(vertex_value(placed, attribute::position, 2), {1, 3, 7}));
    CHECK(near(vertex_value(placed, attribute::normal, 2), {1, 0, 0}));
    for (const Triangle& triangle : triangles_of(placed)) CHECK(near(area_vector(placed, triangle), {3, 0, 0}));
}

TEST_CASE_FIXTURE(Square, "a skinned mesh follows its joint, and not its own node") {
    const std::size_t view = add_view(bytes_of<float>({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -5, 0, 1}));
    file["accessors"].push_back({{"bufferView", view}, {"componentType", 5126}, {"type", "MAT4"}, {"count", 1}});
    file["skins"] = json::parse(R"([{"joints": [1], "inverseBindMatrices": 1}])");
    file["nodes"] =
        json::parse(R"([{"mesh": 0, "skin": 0, "scale": [9, 9, 9], "children": []}, {"translation": [2, 5, 0]}])");
    file["scenes"][0]["nodes"] = {0, 1};
    CHECK(near(vertex_value(part(), attribute::position, 1), {3, 0, 0}));
}

TEST_CASE_FIXTURE(Square, "a required extension is read, or refused if the shape depends on it") {
    file["materials"] = json::parse(R"([{"extensions": {"KHR_materials_pbrSpecularGlossiness":
        {"diffuseFactor": [0.5, 0.25, 0, 1], "glossinessFactor": 0.75}}}])");
    primitive()["material"] = 0;
    file["extensionsRequired"] = {"KHR_materials_pbrSpecularGlossiness"};
    CHECK(part().material.base_color == std::array<float, 4>{0.5, 0.25, 0, 1});
    CHECK(part().material.roughness == 0.25);
    file["extensionsRequired"] = {"EXT_mesh_gpu_instancing"};
    CHECK_THROWS_WITH(part(), doctest::Contains("needs the extension EXT_mesh_gpu_instancing"));
}

TEST_CASE_FIXTURE(Square, "accessors may be normalised, strided and sparse") {
    primitive()["mode"] = 0;
    add_attribute("TEXCOORD_0", bytes_of({0, 0, 9, 9, 255, 51, 9, 9, 0, 0, 9, 9, 0, 0}), 5121, "VEC2")["normalized"] =
        true;
    file["bufferViews"][1]["byteStride"] = 4;
    const std::size_t places = add_view(bytes_of<std::uint16_t>({3}));
    const std::size_t values = add_view(bytes_of<float>({7, 8, 9}));
    file["accessors"][0]["sparse"] = {{"count", 1},
                                      {"indices", {{"bufferView", places}, {"componentType", 5123}}},
                                      {"values", {{"bufferView", values}}}};
    CHECK(near(vertex_value(part(), attribute::texcoord, 1), {1, 0.8F, 0}));
    CHECK(near(vertex_value(part(), attribute::position, 2), {1, 1, 0}));
    file["accessors"][0].erase("bufferView");
    CHECK(part().find(attribute::position)->values == std::vector<float>{0, 0, 0, 0, 0, 0, 0, 0, 0, 7, 8, 9});
}

TEST_CASE_FIXTURE(Square, "a material has its factors, its embedded texture and that texture's coordinates") {
    const Image red = image_of({1, 1}, SampleType::uint8, bytes_of({255, 0, 0, 255}));
    const std::size_t view = add_view(encoded(red, ".png"));
    add_attribute("TEXCOORD_1", bytes_of<float>({0.25F, 0.25F, 0, 0, 0, 0, 0, 0}), 5126, "VEC2");
    file["images"] = {{{"bufferView", view}, {"mimeType", "image/png"}}, {{"uri", "lost.png"}}};
    file["textures"] = {{{"source", 0}}, {{"source", 1}}};
    file["materials"] = json::parse(R"([{"name": "paint", "emissiveFactor": [0, 1, 0], "normalTexture": {"index": 1},
        "pbrMetallicRoughness": {"roughnessFactor": 0.5, "baseColorTexture": {"index": 0, "texCoord": 1,
            "extensions": {"KHR_texture_transform": {"offset": [0.5, 0], "scale": [1, 3]}}}}}])");
    primitive()["material"] = 0;
    const Material material = part().material;
    CHECK(material.name == "paint");
    CHECK(material.metallic == 1);
    CHECK(material.roughness == 0.5F);
    CHECK(material.emissive[1] == 1);
    REQUIRE(material.base_color_map);
    CHECK(material.base_color_map->pixel(0, 0) == Rgba{1, 0, 0, 1});
    CHECK(mentions(warnings.list().at(0), "lost.png"));
    CHECK(near(vertex_value(part(), attribute::texcoord, 0), {0.75F, 0.25F, 0}));
}

TEST_CASE_FIXTURE(Square, "a glTF's buffer is read through the file reader") {
    file["buffers"] = {{{"uri", "a%20b.bin"}, {"byteLength", buffer.size()}}};
    CHECK(mentions(failure_of([&] { read(file.dump()); }), "a b.bin"));
    const auto path = dir.write("a b.bin", buffer);
    CHECK(surface_area(read("\xEF\xBB\xBF" + file.dump()).parts.at(0)) == 1);
    CHECK(files.stamps().back().path == path);
}

TEST_CASE("a glTF that points outside itself is an error") {
    const std::pair<const char*, json> faults[]{
        {"/accessors/0/count", 5},
        {"/accessors/0/count", 1ULL << 62},
        {"/accessors/0/byteOffset", 4},
        {"/accessors/0/bufferView", 9},
        {"/accessors/0/type", "MAT4"},
        {"/bufferViews/0/byteLength", 999},
        {"/bufferViews/0/buffer", 1},
        {"/meshes/0/primitives/0/indices", 0},
        {"/meshes/0/primitives/0/mode", 7},
        {"/meshes/0/primitives/0/material", 0},
        {"/meshes/0/primitives/0/attributes/NORMAL", 3},
        {"/nodes/0/mesh", 1},
        {"/nodes/0/children/0", 0},
        {"/nodes/0/scale/0", 2},
        {"/scene", 1},
        {"/extensionsRequired/0", "KHR_draco_mesh_compression"},
        {"/extras", json::parse(std::string(100, '[') + std::string(100, ']'))},
    };
    for (const auto& [pointer, value] : faults) {
        Square square;
        square.file[json::json_pointer(pointer)] = value;
        const std::string fault = pointer;
        CAPTURE(fault);
        CHECK(failure_of([&] { square.part(); }).code == "bad-mesh");
    }
}

TEST_CASE_FIXTURE(Square, "a GLB that is cut short is an error") {
    const std::string whole = glb();
    for (std::size_t size = 4; size < whole.size(); size += 7) {
        CHECK(mentions(failure_of([&] { read(whole.substr(0, size)); }), "cut short"));
    }
}

}  // namespace weft::test
