#include <algorithm>
#include <cmath>

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "support/command.h"
#include "support/compute.h"
#include "support/gl.h"
#include "support/pixels.h"

namespace weft::test {
namespace {

using Grade = std::function<Color(float r, float g, float b)>;

std::string cube_entries(int side, const Grade& grade) {
    std::string text;
    const auto share = [side](int index) { return static_cast<float>(index % side) / static_cast<float>(side - 1); };
    for (int i = 0; i < side * side * side; ++i) {
        const Color color = grade(share(i), share(i / side), share(i / side / side));
        text += fmt::format("{:.6f} {:.6f} {:.6f}\n", color[0], color[1], color[2]);
    }
    return text;
}

/// Each channel's curve is a power of its own.
std::string power_curves(int size) {
    std::string text;
    for (int i = 0; i < size; ++i) {
        const double x = 1.0 * i / (size - 1);
        text += fmt::format("{:.6f} {:.6f} {:.6f}\n", x, x * x, x * x * x);
    }
    return text;
}

/// Trilinear interpolation gives this exactly.
Color products(float r, float g, float b) { return {g * b, 1 - r, 0.25F + 0.5F * r * g * b, 1}; }

Color swatch(int x, int y) {
    const auto level = [](int count) { return static_cast<float>(count % 256) / 255; };
    return {level(x * 5 + y), level(y * 7), level(x * 37 + y * 101), 1};
}

std::shared_ptr<const Image> swatches() {
    return std::make_shared<Image>(make_image({52, 37}, swatch, SampleType::uint8));
}

Image graded(const std::string& table) {
    return render(
        R"("textures": {"look": "look.CUBE", "photo": {}}, "passes": [{"use": "std/lut", "inputs": {"source": "photo", "table": "look"}}])",
        {{"look.CUBE", table}}, {.inputs = {{"photo", swatches()}}});
}

void check_grade(const Image& image, const Grade& grade) {
    check_pixels(
        image, [&](int x, int y) { return grade(swatch(x, y)[0], swatch(x, y)[1], swatch(x, y)[2]); },
        1.01 / 255 + filtering_error());
}

}  // namespace

TEST_CASE("a look-up table decides neither the base size nor the base format") {
    const Image image = graded("LUT_3D_SIZE 3\n" + cube_entries(3, products));
    CHECK(image.size == swatches()->size);
    CHECK(image.type == SampleType::uint8);
    check_grade(image, products);
}

TEST_CASE("std/lut maps colours into the table's domain, and clamps them to it") {
    check_grade(
        graded("LUT_3D_SIZE 2\nDOMAIN_MIN -1 0 0.25\nDOMAIN_MAX 1 2 0.75\n" + cube_entries(2, products)),
        [](float r, float g, float b) { return products((r + 1) / 2, g / 2, std::clamp(2 * b - 0.5F, 0.0F, 1.0F)); });
}

TEST_CASE("std/lut applies curves of any length, and then any cube") {
    for (const int size : {65, 4097}) {
        const std::string head = fmt::format("LUT_1D_SIZE {}\n", size);
        check_grade(graded(head + power_curves(size)), [](float r, float g, float b) {
            return Color{r, g * g, b * b * b, 1};
        });
        check_grade(
            graded(head + "LUT_3D_SIZE 3\nLUT_3D_INPUT_RANGE 0 2\n" + power_curves(size) + cube_entries(3, products)),
            [](float r, float g, float b) { return products(r / 2, g * g / 2, b * b * b / 2); });
    }
}

TEST_CASE("std/lut is within 2/255 of ffmpeg's lut3d") {
    const TempDir folder;
    folder.write("look.cube",
                 "TITLE \"waves\"\nLUT_3D_SIZE 17\n" + cube_entries(17, [](float r, float g, float b) {
                     return Color{0.5F + 0.5F * std::sin(7 * r + 3 * b), std::sqrt(g * r), 1.2F * b * b - 0.1F * g, 1};
                 }));
    must(save_image(*swatches(), folder / "in.png"));
    const Outcome ffmpeg =
        run({"ffmpeg", "-v", "error", "-i", "in.png", "-vf", "lut3d=look.cube:interp=trilinear", "out.png"},
            {folder.path()});
    REQUIRE_MESSAGE(ffmpeg.status == 0, ffmpeg.err);
    const Image ours = render_file("std/lut", {.inputs = {{"", folder / "in.png"}, {"table", folder / "look.cube"}}});
    CHECK(share_differing(ours, must(load_image(folder / "out.png"))) == 0);
}

TEST_CASE("std/lut fuses with the colour passes around it") {
    for (const std::string& table :
         {"LUT_3D_SIZE 2\n" + cube_entries(2, products), "LUT_1D_SIZE 9\n" + power_curves(9)}) {
        const GraphFolder folder(R"("textures": {"photo": {}, "look": "look.cube"}, "passes": [
            {"use": "std/sepia", "inputs": {"source": "photo"}},
            {"use": "std/lut", "inputs": {"source": "output", "table": "look"}},
            {"use": "std/invert", "inputs": {"source": "output"}}])",
                                 {{"look.cube", table}});
        Renderer renderer = open_renderer(folder.graph(), {.inputs = {{"photo", swatches()}}});
        CHECK(keeps_promise(draw(renderer),
                            render_file(folder.graph(), {.inputs = {{"photo", swatches()}}, .optimize = false})));
        REQUIRE(renderer.plan().steps.size() == 1);
        CHECK(renderer.plan().steps[0].passes.size() == 3);
    }
}

TEST_CASE("a table of the same size and another domain can replace one") {
    const TempDir folder;
    const std::string table = "LUT_3D_SIZE 2\n" + cube_entries(2, products);
    Renderer renderer =
        open_renderer("std/lut", {.inputs = {{"source", swatches()}, {"table", folder.write("a.cube", table)}}});
    for (const float most : {2.0F, 4.0F}) {
        draw(renderer);
        must(renderer.pipeline().set_texture(
            "table", folder.write("b.cube", fmt::format("LUT_3D_INPUT_RANGE 0 {}\n{}", most, table))));
        check_grade(draw(renderer),
                    [most](float r, float g, float b) { return products(r / most, g / most, b / most); });
    }
}

TEST_CASE("a 3D table is a plain sampler3D, and nothing else is") {
    const std::string graph =
        R"("size": [2, 2], "textures": {"look": "look.cube"}, "passes": [{"fragment": "a.frag", "inputs": {"table": "look"}}])";
    Files files{{"look.cube", "LUT_3D_SIZE 2\n" + cube_entries(2, products)},
                {"a.frag", fragment_giving("uniform sampler3D table;", "texture(table, vec3(v_texcoord, 0.5))")}};
    check_pixels(render(graph, files), [](int x, int y) { return products(x == 1 ? 1 : 0, y == 1 ? 1 : 0, 0.5); });

    const auto problems = diagnose(graph, files, {.inputs = {{"look", swatches()}}});
    REQUIRE(problems.size() == 1);
    CHECK(problems[0].message == "'table' is declared as sampler3D at a.frag:3, but 'look' is a 2D image");
}

}  // namespace weft::test
