#include <cstdlib>

#include <ImfChannelList.h>
#include <ImfMultiPartOutputFile.h>
#include <ImfOutputPart.h>
#include <ImfPartType.h>
#include <ImfRgbaFile.h>
#include <ImfStdIO.h>
#include <libdeflate.h>
#include <spng.h>

#include "assets/image/image_file.h"
#include "fixtures.h"

namespace weft::test {
namespace {

/// A PNG from libspng's encoder, whose black is transparent if `keyed`.
std::string png_file(spng_ihdr header, std::string_view rows, bool keyed = false) {
    const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> png(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
    spng_set_option(png.get(), SPNG_ENCODE_TO_BUFFER, 1);
    spng_set_ihdr(png.get(), &header);
    spng_set_gama(png.get(), 1.0);
    spng_trns black{};
    if (keyed) spng_set_trns(png.get(), &black);
    REQUIRE(spng_encode_image(png.get(), rows.data(), rows.size(), SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE) == 0);
    std::size_t size = 0;
    int error = 0;
    const std::unique_ptr<void, decltype(&free)> file(spng_get_png_buffer(png.get(), &size, &error), free);
    return {static_cast<const char*>(file.get()), size};
}

std::string tga_file(std::uint8_t type, std::uint8_t origin, std::string_view data, std::uint16_t height = 2) {
    return bytes_of({0, 0, type, 0, 0, 0, 0, 0, 0, 0, 0, 0}) + bytes_of<std::uint16_t>({1, height}) +
           bytes_of({24, origin}) + std::string(data);
}

/// Its palette is red, then blue.
std::string bmp_file(int width, int height, int depth, int compression, std::string_view data) {
    const std::string palette = depth <= 8 ? bytes_of({0, 0, 255, 0, 255, 0, 0, 0}) : "";
    const int start = 54 + static_cast<int>(palette.size());
    return "BM" + bytes_of<int>({0, 0, start, 40, width, height, 1 | depth << 16, compression, 0, 0, 0, 0, 0}) +
           palette + std::string(data);
}

/// Rows of one colour, red = 1 + the row's number in the data.
std::string exr_file(const Imath::Box2i& display, const Imath::Box2i& data, Imf::RgbaChannels channels) {
    Imf::StdOSStream stream;
    {
        Imf::RgbaOutputFile file(stream, Imf::Header(display, data), channels);
        for (int y = 0; y <= data.size().y; ++y) {
            const Imf::Rgba colour(channels == Imf::WRITE_RGB ? 1.0F + y : 2.0F, 2, 2);
            const std::vector row(data.max.x + 1, colour);
            file.setFrameBuffer(row.data(), 1, 0);
            file.writePixels(1);
        }
    }
    return stream.str();
}

/// Returns an EXR of one pixel, with these channels in each part. They hold 1, 2, 3 and so on.
std::string layered_exr(const std::vector<std::vector<std::string>>& parts) {
    std::vector<Imf::Header> headers;
    for (const auto& channels : parts) {
        Imf::Header& header = headers.emplace_back(1, 1);
        header.setName("part" + std::to_string(headers.size()));
        header.setType(Imf::SCANLINEIMAGE);
        for (const std::string& name : channels) header.channels().insert(name, Imf::Channel(Imf::FLOAT));
    }
    Imf::StdOSStream stream;
    {
        Imf::MultiPartOutputFile file(stream, headers.data(), static_cast<int>(headers.size()));
        std::array<float, 8> values{1, 2, 3, 4, 5, 6, 7, 8};
        float* next = values.data();
        for (int i = 0; i < std::ssize(parts); ++i) {
            Imf::FrameBuffer slices;
            for (const std::string& name : parts[i])
                slices.insert(name, {Imf::FLOAT, reinterpret_cast<char*>(next++), 4, 4});
            Imf::OutputPart part(file, i);
            part.setFrameBuffer(slices);
            part.writePixels(1);
        }
    }
    return stream.str();
}

Image decode(std::string_view bytes) { return decode_image(bytes, "misnamed.txt"); }

/// 32x16, black but for a white block at the top left.
Image marked_corner() {
    std::string samples;
    for (int i = 0; i < 32 * 16; ++i) samples += std::string(3, i % 32 < 8 && i / 32 >= 8 ? '\xFF' : '\0') + '\xFF';
    return image_of({32, 16}, SampleType::uint8, samples);
}

constexpr Rgba red{1, 0, 0, 1};
constexpr Rgba blue{0, 0, 1, 1};

}  // namespace

TEST_CASE("a PNG keeps 16 bits, with no gamma, interlaced or not") {
    for (const std::uint8_t interlace : {0, 1}) {
        const Image image = decode(png_file({2, 2, 16, SPNG_COLOR_TYPE_GRAYSCALE, 0, 0, interlace},
                                            bytes_of<std::uint16_t>({1, 2, 30001, 65535})));
        CHECK(image.type == SampleType::uint16);
        CHECK(image.grey);
        CHECK(image.pixel(1, 1)[2] == 2 / 65535.0F);
        CHECK(image.pixel(0, 0)[0] == 30001 / 65535.0F);
    }
}

TEST_CASE("a PNG of packed pixels is scaled, and its colour key is transparent") {
    const Image image = decode(png_file({3, 1, 2, SPNG_COLOR_TYPE_GRAYSCALE}, bytes_of({0b00'01'11'00}), true));
    CHECK_FALSE(image.grey);
    CHECK(image.pixel(0, 0) == Rgba{0, 0, 0, 0});
    CHECK(image.pixel(1, 0)[1] == 85 / 255.0F);
    CHECK(image.pixel(2, 0) == Rgba{1, 1, 1, 1});
}

TEST_CASE("a JPEG is upright in each of EXIF's orientations") {
    const std::string plain = encoded(marked_corner(), ".jpg");
    // Where EXIF says that the first row and column meet, from orientation 1 on.
    const std::string_view corners[]{"top left", "top right", "bottom right", "bottom left"};
    for (std::uint8_t orientation = 1; orientation <= 8; ++orientation) {
        const std::string exif = bytes_of({0xFF, 0xE1, 0, 34, 'E', 'x', 'i', 'f', 0, 0, 'I', 'I', 42, 0, 8, 0, 0, 0}) +
                                 bytes_of<std::uint16_t>({1, 0x112, 3, 1, 0, orientation, 0, 0, 0});
        const Image image = decode(plain.substr(0, 2) + exif + plain.substr(2));
        REQUIRE(image.size == (orientation < 5 ? Extent{32, 16} : Extent{16, 32}));
        const std::string_view corner = corners[(orientation - 1) % 4];
        const int x = corner.ends_with("left") ? 0 : image.size.width - 1;
        const int y = corner.starts_with("top") ? image.size.height - 1 : 0;
        CHECK(image.pixel(x, y)[0] > 0.9F);
    }
}

TEST_CASE("TGA and BMP are upright whichever row they store first") {
    const std::string padded = bytes_of({0, 0, 255, 0, 255, 0, 0, 0});
    const std::string files[]{
        tga_file(2, 0, bytes_of({0, 0, 255, 255, 0, 0})),
        tga_file(2, 32, bytes_of({255, 0, 0, 0, 0, 255})),
        tga_file(10, 0, bytes_of({128, 0, 0, 255, 0, 255, 0, 0})),
        bmp_file(1, 2, 24, 0, padded),
        bmp_file(1, -2, 24, 0, padded.substr(4) + padded.substr(0, 4)),
        bmp_file(3, 2, 8, 1, bytes_of({0, 3, 0, 1, 1, 0, 0, 0, 3, 1, 0, 1})),
        bmp_file(3, 2, 4, 2, bytes_of({0, 3, 0x01, 0x10, 0, 2, 0, 0, 0, 0, 3, 0x10, 0, 1})),
    };
    for (const std::string& file : files) {
        const Image image = decode(file);
        CHECK(image.pixel(0, 0) == red);
        CHECK(image.pixel(0, 1) == blue);
    }
}

TEST_CASE("an HDR keeps its range") {
    const Image image =
        decode("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 1\n" + bytes_of({128, 64, 0, 138, 0, 0, 128, 129}));
    CHECK(image.linear);
    CHECK(image.pixel(0, 1) == Rgba{512, 256, 0, 1});
    CHECK(image.pixel(0, 0) == blue);
}

TEST_CASE("an EXR is its display window") {
    const Image image = decode(exr_file({{0, 0}, {3, 2}}, {{2, -1}, {5, 1}}, Imf::WRITE_RGB));
    REQUIRE(image.size == Extent{4, 3});
    CHECK(image.type == SampleType::float16);
    CHECK(image.pixel(2, 2) == Rgba{2, 2, 2, 1});
    CHECK(image.pixel(3, 1) == Rgba{3, 2, 2, 1});
    CHECK(image.pixel(1, 1) == Rgba{});
    CHECK(image.pixel(3, 0) == Rgba{});
}

TEST_CASE("an EXR of luminance, with or without chroma, gives colours") {
    const Imath::Box2i window{{2, 2}, {5, 5}};
    for (const auto channels : {Imf::WRITE_Y, Imf::WRITE_YC}) {
        const Image image = decode(exr_file(window, window, channels));
        CHECK(image.grey == (channels == Imf::WRITE_Y));
        CHECK(image.pixel(3, 0) == Rgba{2, 2, 2, 1});
    }
}

TEST_CASE("an EXR gives its picture, or the layer that is named") {
    const std::vector<std::string> others{"View.AO.R", "View.Depth.Z", "View.Normal.X", "View.Normal.Y"};
    const std::vector<std::string> picture{"View.Combined.R", "View.Combined.G", "View.Combined.B"};
    std::vector<std::string> all = others;
    all.insert(all.end(), picture.begin(), picture.end());
    for (const std::string& file : {layered_exr({all}), layered_exr({others, picture})}) {
        CHECK(decode(file).pixel(0, 0) == Rgba{5, 6, 7, 1});
        CHECK(decode_image(file, "a", "View.Normal").pixel(0, 0) == Rgba{3, 4, 0, 1});
        CHECK(decode_image(file, "a", "depth").pixel(0, 0) == Rgba{2, 2, 2, 1});
        CHECK(decode_image(file, "a", "Combined.G").pixel(0, 0) == Rgba{6, 6, 6, 1});
        CHECK(mentions(failure_of([&] { decode_image(file, "a", "Mist"); }), "View.Depth"));
    }
}

TEST_CASE("what decodes whole is accepted") {
    const std::string jpeg = encoded(marked_corner(), ".jpg");
    for (const std::size_t at : {jpeg.size() - 2, jpeg.find("\xFF\xDB")})
        CHECK((decode(std::string(jpeg).insert(at, 300, '\0')).pixels == decode(jpeg).pixels));
    CHECK(decode(png_file({1, 1, 8, SPNG_COLOR_TYPE_TRUECOLOR, 0, 0, 1}, bytes_of({255, 0, 0}))).pixel(0, 0) == red);

    std::string no_alpha = tga_file(2, 0, bytes_of({0, 0, 255, 0, 255, 0, 0, 0}));
    no_alpha[16] = 32;
    CHECK(decode(no_alpha).pixel(0, 0) == red);

    const std::string red_then_blue = bytes_of({128, 0, 0, 129, 0, 0, 128, 129});
    for (const std::string axes : {"+Y 2 +X 1\n", "+X 1 +Y 2\n", "-Y 1 +X 2\n", "+X 2 -Y 1\n"}) {
        const Image image =
            decode(std::string("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n").append(axes).append(red_then_blue));
        CHECK(image.pixel(0, 0) == red);
        CHECK(image.pixel(image.size.width - 1, image.size.height - 1) == blue);
    }
}

TEST_CASE("a file that is cut short anywhere but in a JPEG's end marker is an error") {
    const Image image = marked_corner();
    const std::string files[]{encoded(image, ".png"),
                              encoded(image, ".jpg"),
                              encoded(image, ".exr"),
                              encoded(image, ".hdr"),
                              encoded(image, ".webp"),
                              tga_file(2, 0, std::string(300, 'a'), 100),
                              tga_file(10, 0, bytes_of({129, 1, 2, 3})),
                              bmp_file(4, 20, 24, 0, std::string(240, 'a')),
                              bmp_file(3, 1, 8, 1, bytes_of({3, 1, 0, 1}))};
    for (const std::string& file : files) {
        CHECK_NOTHROW(decode(file));
        for (std::size_t size = 0; size < file.size(); ++size) {
            CAPTURE(&file - files);
            CAPTURE(size);
            if (file.starts_with("\xFF\xD8") && size + 2 >= file.size()) {
                CHECK(decode(file.substr(0, size)).pixels == decode(file).pixels);
            } else {
                CHECK(mentions(failure_of([&] { decode(file.substr(0, size)); }), "misnamed.txt"));
            }
        }
    }
}

TEST_CASE("a JPEG that is too short for its size is refused before its pixels are decoded") {
    std::string jpeg = encoded(marked_corner(), ".jpg");
    jpeg.replace(jpeg.find("\xFF\xC0") + 5, 4, bytes_of({64, 0, 64, 0}));
    CHECK(mentions(failure_of([&] { decode(jpeg); }), "cut short"));
}

TEST_CASE("damage is an error, even where the library would go on") {
    std::string png = encoded(marked_corner(), ".png");
    png[png.size() - 20] ^= 1;
    CHECK(failure_of([&] { decode(png); }).code == "bad-image");
    std::string jpeg = encoded(marked_corner(), ".jpg");
    jpeg.erase(jpeg.size() - 12, 10);
    CHECK(failure_of([&] { decode(jpeg); }).code == "bad-image");
    CHECK(failure_of([] { decode("GIF89a"); }).code == "unknown-file-type");
}

TEST_CASE("an absurd size is refused by the limit") {
    std::string png = encoded(marked_corner(), ".png");
    png[16] = 0x70;
    const std::string crc = bytes_of<std::uint32_t>({libdeflate_crc32(0, &png[12], 17)});
    png.replace(29, 4, {crc[3], crc[2], crc[1], crc[0]});
    std::string jpeg = encoded(marked_corner(), ".jpg");
    jpeg[jpeg.find("\xFF\xC0") + 5] = '\xF0';
    std::string exr = encoded(marked_corner(), ".exr");
    exr[exr.find("box2i") + 25] = 0x10;
    for (const std::string& file : {png, jpeg, exr, tga_file(2, 0, "", 60000), bmp_file(20000, 1, 24, 0, ""),
                                    std::string("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 99999 +X 99999\n")}) {
        const Diagnostic problem = failure_of([&] { decode(file); });
        CHECK_MESSAGE(problem.code == "limit", problem.message);
    }
}

}  // namespace weft::test
