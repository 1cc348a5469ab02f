#include <cmath>
#include <limits>
#include <random>

#include "assets/image/image_file.h"
#include "assets/image/pixels.h"
#include "fixtures.h"
#include "support/temp_dir.h"

namespace weft::test {
namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();
constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

Image round_trip(const Image& image, std::string_view extension) {
    return decode_image(encoded(image, extension), "image");
}

Image one_pixel(const Rgba& colour) {
    return image_of({1, 1}, SampleType::float32, bytes_of<float>({colour[0], colour[1], colour[2], colour[3]}));
}

Image noise(Extent size, SampleType type, std::mt19937& random) {
    Image image = blank_image(size, type);
    for (std::byte& byte : image.pixels) byte = static_cast<std::byte>(random());
    return image;
}

}  // namespace

TEST_CASE("PNG and EXR give back every bit of data, at any width") {
    std::mt19937 random(1);
    for (int width = 1; width < 10; ++width) {
        for (const SampleType type :
             {SampleType::uint8, SampleType::uint16, SampleType::float16, SampleType::float32}) {
            Image image = noise({width, 5}, type, random);
            image.color.data = true;
            const Image back = round_trip(image, type <= SampleType::uint16 ? ".PNG" : ".exr");
            CHECK(back.type == type);
            CHECK((back.pixels == image.pixels));
        }
    }
}

TEST_CASE("a PNG holds only the channels that it needs") {
    constexpr std::size_t colour_type = 25;
    Image image = image_of({1, 2}, SampleType::uint8, bytes_of({9, 9, 9, 255, 200, 200, 200, 255}));
    for (const bool grey : {false, true}) {
        image.grey = grey;
        CHECK(encoded(image, ".png")[colour_type] == (grey ? 0 : 2));
        CHECK((round_trip(image, ".png").pixels == image.pixels));
        CHECK(round_trip(image, ".jpg").grey == grey);
        CHECK(round_trip(image, ".exr").grey == grey);
    }
}

TEST_CASE("integer files clamp and round") {
    CHECK(round_trip(one_pixel({not_a_number, infinity, -3, 100.6F / 255}), ".png").pixel(0, 0) ==
          Rgba{0, 1, 0, 101 / 255.0F});
    const Rgba back = round_trip(one_pixel({0.2F, 7, 0.6F, 1}), ".jpeg").pixel(0, 0);
    CHECK(back[0] == doctest::Approx(0.2).epsilon(0.01));
    CHECK(back[1] == doctest::Approx(1).epsilon(0.01));
}

TEST_CASE("linear colour is encoded to sRGB for integer files only, and alpha never") {
    Image image = one_pixel({0.5F, 0.002F, 4, 0.25F});
    image.linear = true;
    const Rgba shown{188 / 255.0F, 7 / 255.0F, 1, 64 / 255.0F};
    CHECK(to_display(image).pixel(0, 0) == shown);
    CHECK(round_trip(image, ".png").pixel(0, 0) == shown);
    CHECK(round_trip(image, ".exr").pixel(0, 0) == Rgba{0.125F, 0.0005F, 1, 0.25F});
    CHECK(round_trip(image, ".hdr").pixel(0, 0) == Rgba{0.125F, 0, 1, 1});
}

TEST_CASE("a large image converts as its pixels do alone") {
    std::mt19937 random(2);
    Image image = noise({300, 300}, SampleType::float16, random);
    image.linear = true;
    const Image shown = to_display(image);
    for (int i = 0; i < 300; ++i) {
        Image alone = one_pixel(image.pixel(i, i));
        alone.linear = true;
        CHECK(shown.pixel(i, i) == to_display(alone).pixel(0, 0));
    }
}

TEST_CASE("an HDR stores what it cannot hold as the nearest that it can") {
    const Rgba back = round_trip(one_pixel({not_a_number, infinity, -1, 1}), ".hdr").pixel(0, 0);
    CHECK(back[0] == 0);
    CHECK(back[1] > 1e37F);
    CHECK(back[2] == 0);
}

TEST_CASE("a save that fails says why, and leaves the file as it was") {
    const TempDir dir;
    CHECK(can_save_image("a.JpG"));
    CHECK_FALSE(can_save_image("a.mp4"));
    CHECK(save_image(one_pixel({}), dir / "a.psd").diagnostics.at(0).code == "unknown-file-type");
    const auto file = dir.write("a.png", "old");
    CHECK(save_image(Image{{2, 2}}, file).diagnostics.at(0).code == "bad-image");
    CHECK(FileReader().bytes(file) == "old");
    CHECK(load_image(dir / "b.png").diagnostics.at(0).code == "unreadable-file");
    CHECK_THROWS_AS(one_pixel({}).pixel(0, 1), std::out_of_range);
}

}  // namespace weft::test
