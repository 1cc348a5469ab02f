#include <cmath>
#include <numbers>

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "base/files.h"
#include "support/compute.h"
#include "support/pixels.h"

namespace weft::test {
namespace {

using Direction = std::array<double, 3>;

/// The sky of these tests.
Color color_towards(const Direction& direction) {
    const auto [x, y, z] = direction;
    const auto shade = [length = std::hypot(x, y, z)](double along) {
        return static_cast<float>(0.5 + 0.5 * along / length);
    };
    return {shade(x), shade(y), shade(z), 1};
}

/// A pixel of a panorama that has -z in its middle.
Color panorama_pixel(int x, int y, Extent size) {
    const double around = std::numbers::pi * ((2 * x + 1.0) / size.width - 1);
    const double up = std::numbers::pi * ((y + 0.5) / size.height - 0.5);
    return color_towards({std::sin(around) * std::cos(up), std::sin(up), -std::cos(around) * std::cos(up)});
}

std::string png_bytes(const Image& image) {
    const TempDir folder;
    must(save_image(image, folder / "image.png"));
    return FileReader().bytes(folder / "image.png");
}

/// Six faces, a panorama, and a shader that looks all round.
Files sky_files(int side) {
    Files files{{"around.frag",
                 fragment_giving(
                     "uniform samplerCube sky; vec2 a() { return (v_texcoord - 0.5) * vec2(6.2831853, 3.1415927); }",
                     "texture(sky, vec3(sin(a().x) * cos(a().y), sin(a().y), -cos(a().x) * cos(a().y)))")}};
    for (int face = 0; face < 6; ++face) {
        files[fmt::format("{}.png", face)] = png_bytes(make_image(
            {side, side},
            [&](int x, int y) {
                // As in the OpenGL specification's table of faces.
                const double right = (2 * x + 1.0) / side - 1;
                const double up = (2 * y + 1.0) / side - 1;
                const Direction directions[] = {{1, up, -right}, {-1, up, right}, {right, 1, -up},
                                                {right, -1, up}, {right, up, 1},  {-right, up, -1}};
                return color_towards(directions[face]);
            },
            SampleType::uint8));
    }
    files["panorama.png"] = png_bytes(make_image(
        {128, 64},
        [](int x, int y) {
            return panorama_pixel(x, y, {128, 64});
        },
        SampleType::uint8));
    return files;
}

const std::string six_faces = R"({"faces": ["0.png", "1.png", "2.png", "3.png", "4.png", "5.png"]})";
const std::string one_panorama = R"({"file": "panorama.png", "cube": true})";

std::string sky_graph(const std::string& texture) {
    return R"("size": [64, 32], "textures": {"sky": )" + texture +
           R"(}, "passes": [{"fragment": "around.frag", "inputs": {"sky": "sky"}}])";
}

void check_sky(const Image& image) {
    check_pixels(
        image, [&](int x, int y) { return panorama_pixel(x, y, image.size); }, 2.5 / 255);
}

}  // namespace

TEST_CASE("a cube map shows in each direction what its faces or its panorama have there") {
    const Files files = sky_files(16);
    for (const std::string& texture : {six_faces, one_panorama}) check_sky(render(sky_graph(texture), files));
}

TEST_CASE("a cube map is filtered across its seams, and has mipmaps") {
    Files files = sky_files(1);
    files["around.frag"] = fragment_giving("uniform samplerCube sky;", "textureLod(sky, vec3(1, 0, 0.9999), 9.0)");
    check_pixels(render(sky_graph(six_faces), files), {0.75, 0.5, 0.75, 1});

    files["panorama.png"] = png_bytes(make_image(
        {64, 32},
        [](int, int y) {
            return Color{y < 16 ? 0.0F : 1.0F, 0, 0, 1};
        },
        SampleType::uint8));
    files["around.frag"] = fragment_giving("uniform samplerCube sky;", "textureLod(sky, vec3(1, 0.2, 0), 9.0)");
    check_pixels(render(sky_graph(R"({"file": "panorama.png", "cube": true, "filter": "mipmap"})"), files),
                 {0.55, 0, 0, 1}, 2.0 / 255);
}

TEST_CASE("a cube map passes through a use, and counts towards the base format but not the base size") {
    Files files = sky_files(16);
    files["own.json"] = "{\"version\": 1, " + sky_graph(six_faces) + "}";
    files["given.json"] = "{\"version\": 1, " + sky_graph(R"({"cube": true})") + "}";
    check_sky(render(R"("size": [32, 16], "passes": [{"use": "own.json"}])", files));

    const auto floats = std::make_shared<Image>(make_image({128, 64}, [](int x, int y) {
        return panorama_pixel(x, y, {128, 64});
    }));
    const auto photo = std::make_shared<Image>(make_image(
        {20, 10}, [](int, int) { return Color{}; }, SampleType::uint8));
    const Image image = render(
        R"("textures": {"sky": {"cube": true}, "photo": {}}, "passes": [{"use": "given.json", "inputs": {"sky": "sky"}}])",
        files, {.inputs = {{"sky", floats}, {"photo", photo}}});
    CHECK(image.size == photo->size);
    CHECK(image.type == SampleType::float32);
    check_sky(image);
}

TEST_CASE("an optional cube map that is left out is transparent black") {
    check_pixels(render(sky_graph(R"({"cube": true, "optional": true})"), sky_files(1)), {0, 0, 0, 0});
}

TEST_CASE("a wrong cube map gets an error at its line") {
    Files files = sky_files(2);
    files["large.png"] = sky_files(3)["0.png"];
    const auto check_problem = [&](const std::string& texture, int line, const std::string& message) {
        const auto problems = diagnose(sky_graph(texture), files);
        REQUIRE_MESSAGE(problems.size() == 1, printed(problems));
        CHECK(problems[0].line == line);
        CHECK(problems[0].message == message);
    };
    check_problem("{\"faces\": [\"0.png\", \"1.png\",\n\"large.png\",\n\"3.png\", \"4.png\", \"5.png\"]}", 2,
                  "the +y face is 3x3, but the +x face is 2x2");
    check_problem(R"({"faces": ["panorama.png", "1.png", "2.png", "3.png", "4.png", "5.png"]})", 1,
                  "the +x face is 128x64, which is not square");
    const std::string odd_last = R"({"faces": ["0.png", "1.png", "2.png", "3.png", "4.png", "large.png"]})";
    CHECK(diagnose(sky_graph(odd_last), files).at(0).code == "bad-cube-map");
    check_problem(R"({"faces": ["0.png"]})", 1, "a cube map has six faces, not 1");
    check_problem("\"panorama.png\"\n", 2,
                  "'sky' is declared as samplerCube at around.frag:3, but 'sky' is a 2D image");
}

}  // namespace weft::test
