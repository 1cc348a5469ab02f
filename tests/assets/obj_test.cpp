#include <cmath>

#include <fmt/core.h>
#include <glm/geometric.hpp>

#include "assets/mesh/mesh_file.h"
#include "fixtures.h"
#include "support/temp_dir.h"

namespace weft::test {
namespace {

const std::string obj_corners = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n";

struct ObjFolder {
    Mesh read(std::string_view text) { return read_mesh(dir.write("model.obj", text), files, warnings); }
    void write_map(const char* name, std::string_view pixel) const {
        dir.write(name, encoded(image_of({1, 1}, SampleType::uint8, pixel), ".png"));
    }

    TempDir dir;
    FileReader files;
    Diagnostics warnings;
};

}  // namespace

TEST_CASE_FIXTURE(ObjFolder, "an OBJ reads the same however it is spelled") {
    for (const char* text :
         {"v 0 0 0\nv 0.5 0 0\nv 0 2 0\nf 1 2 3",
          "\xEF\xBB\xBFv 0 0 0\r\n\r\n# note \\\r\n\tv\t+5e-1 0 0 1 # w\r\nv 0 2 0\r\nf -3 \\\r\n -2 -1\r\nv 9 9 9\r\n",
          "f 1// 2// 3//\rv 0 0 0\rv 0,5 0 0\rv 0 2,000 0\r",
          "g a \\\nf b\nv 0 0 0\nv .5 0 0\nv 0 2. 0\nvn -1.#IND nan nan\nf 1//1 2//1 3//1\n"}) {
        const MeshPart part = read(text).parts.at(0);
        CHECK(part.find(attribute::position)->values == std::vector<float>{0, 0, 0, 0.5F, 0, 0, 0, 2, 0});
        CHECK(near(vertex_value(part, attribute::normal, 1), {0, 0, 1}));
    }
}

TEST_CASE_FIXTURE(ObjFolder, "faces may be concave, and have any number of corners") {
    CHECK(surface_area(read("v 0 0 0\nv 0 2 1\nv 0 4 0\nv 0 2 3\nf 1 2 3 4").parts.at(0)) == doctest::Approx(4));
    std::string circle;
    std::string face = "f";
    for (int i = 1; i <= 300; ++i) {
        circle += fmt::format("v {} {} 0\n", std::cos(i * 0.02), std::sin(i * 0.02));
        face += fmt::format(" {}", i);
    }
    CHECK(triangles_of(read(circle + face).parts.at(0)).size() == 298);
}

TEST_CASE_FIXTURE(ObjFolder, "lines, points and vertex colours are kept") {
    const Mesh mesh = read("v 0 0 0\nv 1 0 0 1 0.5 0\nv 0 1 0\nl 1 2 3\ng next\np 2\n");
    CHECK(mesh.parts.at(0).primitive == Primitive::lines);
    CHECK(mesh.parts.at(0).indices == std::vector<std::uint32_t>{0, 1, 1, 2});
    CHECK(near(vertex_value(mesh.parts.at(0), attribute::color, 2), {1, 1, 1}));
    CHECK(mesh.parts.at(1).primitive == Primitive::points);
    CHECK(near(vertex_value(mesh.parts.at(1), attribute::color, 0), {1, 0.5F, 0}));

    const MeshPart cloud = read("v 0 0 0 255 51 0\n").parts.at(0);
    CHECK(cloud.primitive == Primitive::points);
    CHECK(near(vertex_value(cloud, attribute::color, 0), {1, 0.2F, 0}));
}

TEST_CASE_FIXTURE(ObjFolder, "normals are smooth within a smoothing group, across seams") {
    const auto first_normal = [&](const std::string& faces) {
        return vertex_value(read(obj_corners + "vt 0 0\nvt 1\n" + faces).parts.at(0), attribute::normal, 0);
    };
    CHECK(near(first_normal("f 1 2 3\nf 1 3 4"), {0, 0, 1}));
    CHECK(near(first_normal("s 1\nf 1 2 3\ns 2\nf 1 3 4"), {0, 0, 1}));
    CHECK(near(first_normal("s 1\nf 1/1 2/1 3/1\nusemtl b\nf 1/2 3/2 4/2"), glm::normalize(glm::vec3(1, 0, 1))));
    CHECK(near(first_normal("vn 0 3 0\nf 1/1/1 2/1/1 3/1/1"), {0, 1, 0}));
}

TEST_CASE_FIXTURE(ObjFolder, "materials come with their maps") {
    write_map("maps/Hull Paint.png", bytes_of({255, 0, 0, 255}));
    write_map("bumps.png", bytes_of({128, 128, 255, 255}));
    write_map("heights.png", bytes_of({128, 128, 128, 255}));
    dir.write("my ship.mtl",
              "newmtl Material #1\nKd 0.5\nd 0.25\nNs 30\nmap_Ke maps\\hull paint.PNG\nbump heights.png\n"
              "newmtl metal\nPm 1\nPr 0\nmap_Kd -s 1 1 1 maps/Hull Paint.png\nmap_Bump -bm 1 C:\\art\\bumps.png\n");
    const std::string faces = obj_corners + "usemtl Material #1\nf 1 2 3\nusemtl metal\nf 1 3 4\n";
    for (const char* library : {"mtllib my ship.mtl\n", "mtllib other.mtl my\\ ship.mtl\n"}) {
        const Mesh mesh = read(library + faces);
        const Material& paint = mesh.parts.at(0).material;
        CHECK(paint.name == "Material #1");
        CHECK(paint.base_color == Rgba{0.5F, 0.5F, 0.5F, 0.25F});
        CHECK(paint.roughness == doctest::Approx(0.5));
        CHECK(paint.emissive == std::array<float, 3>{1, 1, 1});
        CHECK_FALSE(paint.map(MaterialMap::normal).image);
        const Material& metal = mesh.parts.at(1).material;
        CHECK(metal.base_color == Rgba{1, 1, 1, 1});
        CHECK(metal.metallic == 1);
        CHECK(metal.roughness == 0);
        REQUIRE((metal.map(MaterialMap::base_color).image && metal.map(MaterialMap::normal).image));
        CHECK(metal.map(MaterialMap::base_color).image->pixel(0, 0) == Rgba{1, 0, 0, 1});
        CHECK(warnings.list().empty());
    }
}

TEST_CASE_FIXTURE(ObjFolder, "an MTL may have comments, quotes and keywords in another case") {
    write_map("a map.png", bytes_of({9, 9, 9, 255}));
    dir.write("m.mtl", "NewMtl Paint #2 # new\nkd 0.5 0.25 0\nmap_kd \"a map.png\" # diffuse\n");
    const Material material =
        read(obj_corners + "vt nan nan\nmtllib m.mtl\nusemtl Paint #2 # used\nf 1/1 2/1 3/1").parts.at(0).material;
    CHECK(material.name == "Paint #2");
    CHECK(material.base_color == std::array<float, 4>{0.5, 0.25, 0, 1});
    CHECK(material.map(MaterialMap::base_color).image);
    CHECK(warnings.list().empty());
}

TEST_CASE_FIXTURE(ObjFolder, "indices into lists that the file leaves out are ignored") {
    const MeshPart part = read(obj_corners + "f 1/1/1 2/2/2 3/3/3").parts.at(0);
    CHECK(near(vertex_value(part, attribute::normal, 0), {0, 0, 1}));
    CHECK_FALSE(part.find(attribute::texcoord));
}

TEST_CASE_FIXTURE(ObjFolder, "an MTL's options place and change each map, and maps of one number become channels") {
    write_map("a.png", bytes_of({51, 102, 255, 255}));
    dir.write("m.mtl",
              "newmtl m\nmap_Kd -s 2 3 -o 0.5 -clamp on a.png\nnorm -bm 0.25 a.png\nmap_Ke -mm 0.2 0.5 a.png\n"
              "map_d -imfchan g a.png\nmap_Pr a.png\n");
    const MeshPart part = read(obj_corners + "vt 1 1\nmtllib m.mtl\nusemtl m\nf 1/1 2/1 3/1").parts.at(0);
    CHECK(near(vertex_value(part, attribute::texcoord, 0), {2.5F, 3, 0}));
    CHECK(near(vertex_value(part, "a_normalTexcoord", 0), {1, 1, 0}));
    const Material& material = part.material;
    CHECK(material.map(MaterialMap::base_color).wrap[1] == MapWrap::clamp);
    CHECK(material.normal_scale == 0.25F);
    CHECK(material.alpha_mode == AlphaMode::blended);
    CHECK(material.map(MaterialMap::emissive).image->pixel(0, 0)[1] == doctest::Approx(0.4));
    CHECK(material.map(MaterialMap::base_color).image->pixel(0, 0)[3] == doctest::Approx(0.4));
    CHECK(material.map(MaterialMap::metallic_roughness).image->pixel(0, 0)[1] == doctest::Approx(0.2));
}

TEST_CASE_FIXTURE(ObjFolder, "an MTL's options are no part of a file's name, and its opacity is d or else Tr") {
    write_map("-1 map.png", bytes_of({9, 9, 9, 255}));
    const auto material_of = [&](const std::string& statements) {
        dir.write("m.mtl", "newmtl m\n" + statements);
        return read(obj_corners + "mtllib m.mtl\nusemtl m\nf 1 2 3").parts.at(0).material;
    };
    for (const std::string options : {"", "-o 0 -1 0 -mm 0 1", "-clamp on\t-imfchan r -type sphere", "-s 2 2 -cc on"})
        CHECK_MESSAGE(material_of("map_Kd " + options + " \"-1 map.png\"").map(MaterialMap::base_color).image, options);
    CHECK(material_of("Tr 0.25").base_color[3] == 0.75F);
    CHECK(material_of("d 0.5\nTr 0.25").base_color[3] == 0.5F);
    CHECK(material_of("Tr 0.25\nd 0,5").base_color[3] == 0.5F);
    CHECK(material_of("Kd spectral a.rfl\nd -halo 0.5").base_color == Rgba{1, 1, 1, 1});
    CHECK(warnings.list().empty());
    const Diagnostic problem = failure_of([&] { material_of("KD 1 x"); });
    CHECK(problem.message == "'Kd' needs a number here");
    CHECK(problem.column == 6);
}

TEST_CASE_FIXTURE(ObjFolder, "a missing MTL or map is a warning, and is watched for") {
    const std::string text = obj_corners + "mtllib a.mtl\nusemtl red\nf 1 2 3\n";
    CHECK(read(text).parts.at(0).material.name == "red");
    REQUIRE(warnings.list().size() == 1);
    CHECK(warnings.list()[0].line == 5);
    dir.write("a.mtl", "newmtl red\nmap_Kd a.png\n");
    CHECK_FALSE(files.stamps().back().is_current());

    read(text);
    CHECK(mentions(warnings.list().at(1), "a.png"));
    CHECK_FALSE(warnings.has_errors());
    dir.write("a.png", "\x89PNG");
    CHECK(failure_of([&] { read(text); }).code == "bad-image");
}

TEST_CASE_FIXTURE(ObjFolder, "a bad number or index is an error at its place") {
    const std::pair<const char*, int> cases[]{
        {"f 1 2 5", 7}, {"f 0 1 2", 3}, {"f -5 1 2", 3}, {"f 1/2 2 3\nvt 0 0", 5}, {"f 1 2 x", 7},
        {"f 1 2", 1},   {"v 1 2", 6},   {"v 1 x 3", 5},  {"v 1e99 0 0", 3}};
    for (const auto& bad : cases) {
        const Diagnostic problem = failure_of([&] { read(obj_corners + bad.first); });
        CHECK(problem.code == "bad-mesh");
        CHECK(problem.line == 5);
        CHECK(problem.column == bad.second);
    }
    CHECK(mentions(failure_of([&] { read("solid cube\n"); }), "nothing to draw"));
}

}  // namespace weft::test
