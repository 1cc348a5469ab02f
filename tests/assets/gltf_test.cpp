#include "support/gltf.h"

#include <cmath>

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <glm/geometric.hpp>
#include <meshoptimizer.h>

#include "assets/mesh/mesh_file.h"
#include "assets/mesh/posing.h"
#include "fixtures.h"
#include "support/temp_dir.h"

namespace weft::test {
namespace {

using nlohmann::json;

/// A unit square in the plane z = 0, as a fan, for tests to change.
struct Square : GltfBuilder {
    Square() {
        file.update(json::parse(R"({"scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
                                    "meshes": [{"primitives": [{"mode": 6}]}]})"));
        add_attribute("POSITION", bytes_of<float>({0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0}), 5126, "VEC3");
    }

    json& primitive() { return file["meshes"][0]["primitives"][0]; }

    std::size_t add_accessor(const std::string& bytes, int component, const char* type) {
        const std::size_t view = add_view(bytes);
        file["accessors"].push_back({{"bufferView", view}, {"componentType", component}, {"type", type}, {"count", 4}});
        return file["accessors"].size() - 1;
    }

    json& add_attribute(const char* name, const std::string& bytes, int component, const char* type) {
        primitive()["attributes"][name] = add_accessor(bytes, component, type);
        return file["accessors"].back();
    }

    Mesh read(std::string_view bytes) { return read_mesh(dir.write("model", bytes), files, warnings); }
    MeshPart part() { return read(glb()).parts.at(0); }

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
    file["extensionsRequired"] = {"KHR_gaussian_splatting"};
    CHECK_THROWS_WITH(part(), doctest::Contains("needs the extension KHR_gaussian_splatting"));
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
    REQUIRE(material.map(MaterialMap::base_color).image);
    CHECK(material.map(MaterialMap::base_color).image->pixel(0, 0) == Rgba{1, 0, 0, 1});
    CHECK(mentions(warnings.list().at(0), "lost.png"));
    CHECK(near(vertex_value(part(), attribute::texcoord, 0), {0.75F, 0.25F, 0}));
}

TEST_CASE_FIXTURE(Square, "GPU instances are placed inside their node, and share one part") {
    file["nodes"][0]["translation"] = {0, 0, 5};
    const nlohmann::json attributes{{"TRANSLATION", add_floats(3, {0, 0, 0, 10, 0, 0})},
                                    {"SCALE", add_floats(3, {1, 1, 1, -2, 2, 2})}};
    file["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] = attributes;
    file["extensionsRequired"] = {"EXT_mesh_gpu_instancing"};
    const MeshPart both = part();
    REQUIRE(both.vertex_count() == 12);
    CHECK(near(vertex_value(both, attribute::position, 2), {1, 1, 5}));
    CHECK(near(vertex_value(both, attribute::position, 8), {8, 2, 5}));
    for (const Triangle& triangle : triangles_of(both)) CHECK(area_vector(both, triangle).z > 0);
}

TEST_CASE_FIXTURE(Square, "instances that repeat too many vertices are refused") {
    file["accessors"].push_back({{"componentType", 5126}, {"type", "VEC3"}, {"count", 6000}});
    primitive() = {{"mode", 0}, {"attributes", {{"POSITION", 1}}}};
    file["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] = 1;
    CHECK(mentions(failure_of([&] { part(); }), "limit of 30000000 repeated vertices"));
    file["accessors"][1]["count"] = 2'000'001;
    CHECK(mentions(failure_of([&] { part(); }), "limit of 2000000 GPU instances"));
}

TEST_CASE_FIXTURE(Square, "a node's morph weights win over its mesh's, and flat normals follow the shape") {
    const std::size_t lift = add_floats(3, {0, 0, 0, 0, 0, 2, 0, 0, 2, 0, 0, 0});
    primitive()["targets"] = {{{"POSITION", lift}}};
    file["meshes"][0]["weights"] = {0.25};
    CHECK(near(vertex_value(part(), attribute::position, 1), {1, 0, 0.5F}));
    file["nodes"][0]["weights"] = {0.5};
    CHECK(near(vertex_value(part(), attribute::position, 1), {1, 0, 1}));
    CHECK(near(vertex_value(part(), attribute::normal, 1), glm::normalize(glm::vec3(-1, 0, 1))));
}

TEST_CASE_FIXTURE(Square, "a skin blends every set of joints, with weights that need not add up to 1") {
    primitive()["mode"] = 0;
    for (const std::uint8_t set : {0, 1}) {
        const std::string suffix = std::to_string(set);
        add_attribute(("JOINTS_" + suffix).c_str(), bytes_in(std::vector<std::uint8_t>(16, set)), 5121, "VEC4");
        add_attribute(("WEIGHTS_" + suffix).c_str(), bytes_in(std::vector<float>(16, set ? 3 : 1)), 5126, "VEC4");
    }
    file["nodes"] = json::parse(R"([{"mesh": 0, "skin": 0}, {"translation": [4, 0, 0]}, {"translation": [0, 0, 8]}])");
    file["skins"] = json::parse(R"([{"joints": [1, 2]}])");
    CHECK(near(vertex_value(part(), attribute::position, 2), {2, 1, 6}));
    file["skins"][0]["joints"] = {1};
    CHECK(mentions(failure_of([&] { part(); }), "names joint 1, but its skin has 1"));
}

TEST_CASE_FIXTURE(Square, "tracks step, blend, turn the short way and follow splines, and then loop") {
    add_channel(0, 0, "translation", {1, 2, 4}, {1, 0, 0, 2, 0, 0, 6, 0, 0}, "STEP");
    add_channel(1, 0, "translation", {1, 2, 4}, {1, 0, 0, 2, 0, 0, 6, 0, 0});
    add_channel(2, 0, "rotation", {0, 1}, {0, 0, 0, 1, 0, 0, -std::sqrt(0.5F), -std::sqrt(0.5F)});
    // These are the value and the slope of t³ at 0 and at 2.
    add_channel(3, 0, "translation", {0, 2}, {9, 9, 9, 0, 0, 0, 0, 0, 0, 12, 0, 0, 8, 0, 0, 9, 9, 9}, "CUBICSPLINE");
    const Mesh mesh = read(glb());
    const auto corner = [&](int animation, double time) {
        Vertices posed;
        pose_vertices(*mesh.parts.at(0).rig, pose_at(*mesh.rig, mesh.rig->animations.at(animation), time), {}, posed);
        return posed.positions.at(1);
    };
    CHECK(near(corner(0, 0), {2, 0, 0}));
    CHECK(near(corner(0, 3.9), {3, 0, 0}));
    for (const double time : {3.0, 7.0, -1.0}) CHECK(near(corner(1, time), {5, 0, 0}));
    CHECK(near(corner(2, 1.0 / 3), {std::sqrt(0.75F), 0.5F, 0}));
    for (const float time : {0.3F, 1.0F, 1.7F}) CHECK(near(corner(3, time), {1 + time * time * time, 0, 0}));
    CHECK(reach_of(mesh).box.max.x == 7);

    file["accessors"][file["animations"][0]["samplers"][0]["output"].get<int>()]["count"] = 2;
    CHECK(mentions(failure_of([&] { part(); }), "3 times need 9"));
}

TEST_CASE_FIXTURE(Square, "each map has its own coordinates, turned as KHR_texture_transform says") {
    primitive()["mode"] = 0;
    add_attribute("TEXCOORD_0", bytes_in(std::vector<float>(8, 0.25F)), 5126, "VEC2");
    add_attribute("TEXCOORD_1", bytes_of<float>({0.5F, 0.125F, 0, 0, 0, 0, 0, 0}), 5126, "VEC2");
    const std::size_t view = add_view(encoded(image_of({1, 1}, SampleType::uint8, bytes_of({9, 9, 9, 255})), ".png"));
    file["images"] = {{{"bufferView", view}}};
    file["textures"] = {{{"source", 0}}};
    file["materials"] = json::parse(R"([{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}},
        "occlusionTexture": {"index": 0, "extensions": {"KHR_texture_transform":
            {"texCoord": 1, "rotation": 1.5707963, "scale": [1, 2], "offset": [0, 1]}}}}])");
    primitive()["material"] = 0;
    CHECK(near(vertex_value(part(), attribute::texcoord, 0), {0.25F, 0.75F, 0}));
    // In glTF's terms, (0.5, 0.125) is scaled to (0.5, 0.25), turned to (0.25, -0.5) and moved to (0.25, 0.5).
    CHECK(near(vertex_value(part(), "a_occlusionTexcoord", 0), {0.25F, 0.5F, 0}));
}

TEST_CASE_FIXTURE(Square, "a WebP map is read from a data URI") {
    // This is a lossless image of one transparent pixel.
    file["images"] = {{{"uri", "data:image/webp;base64,UklGRhoAAABXRUJQVlA4TA0AAAAvAAAAEAcQERGIiP4HAA=="}}};
    file["textures"] = json::parse(R"([{"extensions": {"EXT_texture_webp": {"source": 0}}}])");
    file["materials"] = json::parse(R"([{"emissiveTexture": {"index": 0}}])");
    primitive()["material"] = 0;
    const Material material = part().material;
    REQUIRE(material.map(MaterialMap::emissive).image);
    CHECK(material.map(MaterialMap::emissive).image->size == Extent{1, 1});
}

TEST_CASE_FIXTURE(Square, "meshopt's vertices and triangles are decoded") {
    const std::vector<float> corners{0, 0, 0, 2, 0, 0, 2, 3, 0, 0, 3, 0};
    const std::vector<unsigned> indices{0, 1, 2, 0, 2, 3};
    const auto add_packed = [&](const std::vector<unsigned char>& bytes, const char* mode, int count, int stride) {
        json packed = file["bufferViews"][add_view(bytes_in(bytes))];
        packed.update({{"mode", mode}, {"count", count}, {"byteStride", stride}});
        return add(
            "bufferViews",
            {{"buffer", 1}, {"byteLength", count * stride}, {"extensions", {{"EXT_meshopt_compression", packed}}}});
    };
    std::vector<unsigned char> bytes(1000);
    bytes.resize(meshopt_encodeVertexBuffer(bytes.data(), bytes.size(), corners.data(), 4, 12));
    const std::size_t vertices = add_packed(bytes, "ATTRIBUTES", 4, 12);
    file["accessors"][0]["bufferView"] = vertices;
    bytes.resize(1000);
    bytes.resize(meshopt_encodeIndexBuffer(bytes.data(), bytes.size(), indices.data(), indices.size()));
    const std::size_t triangles = add_packed(bytes, "TRIANGLES", 6, 2);
    primitive()["mode"] = 4;
    primitive()["indices"] =
        add("accessors", {{"bufferView", triangles}, {"componentType", 5123}, {"type", "SCALAR"}, {"count", 6}});
    file["buffers"][1] = {{"byteLength", 48}, {"extensions", {{"EXT_meshopt_compression", {{"fallback", true}}}}}};
    file["extensionsRequired"] = {"EXT_meshopt_compression"};
    CHECK(surface_area(part()) == 6);

    json& packed = file["bufferViews"][vertices]["extensions"]["EXT_meshopt_compression"];
    const json sound = packed;
    for (const json& fault :
         {json{{"byteStride", 13}}, json{{"count", 1e9}}, json{{"byteLength", 40}}, json{{"filter", "QUATERNION"}}}) {
        packed = sound;
        packed.update(fault);
        CHECK(mentions(failure_of([&] { part(); }), "meshopt"));
    }
}

TEST_CASE_FIXTURE(Square, "a Draco primitive is decoded") {
    draco::TriangleSoupMeshBuilder soup;
    soup.Start(1);
    const int position = soup.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    const float corners[]{0, 0, 0, 2, 0, 0, 0, 3, 0};
    soup.SetAttributeValuesForFace(position, draco::FaceIndex(0), corners, corners + 3, corners + 6);
    draco::EncoderBuffer packed;
    REQUIRE(draco::Encoder().EncodeMeshToBuffer(*soup.Finalize(), &packed).ok());
    const std::size_t view = add_view({packed.data(), packed.size()});
    file["accessors"] = json::parse(R"([{"componentType": 5126, "type": "VEC3", "count": 3},
                                        {"componentType": 5123, "type": "SCALAR", "count": 3}])");
    primitive() = {{"attributes", {{"POSITION", 0}}}, {"indices", 1}};
    primitive()["extensions"]["KHR_draco_mesh_compression"] = {{"bufferView", view}, {"attributes", {{"POSITION", 0}}}};
    const MeshPart triangle = part();
    CHECK(near(area_vector(triangle, triangles_of(triangle).at(0)), {0, 0, 3}));
    file["bufferViews"][view]["byteLength"] = 20;
    CHECK(mentions(failure_of([&] { part(); }), "Draco data of buffer view 1 is damaged"));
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
        {"/extensionsRequired/0", "KHR_unknown_compression"},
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
