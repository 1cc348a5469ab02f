#include <memory>

#include <libdeflate.h>

#include "assets/image/codecs/exif.h"
#include "assets/image/image_file.h"
#include "assets/image/pixels.h"
#include "fixtures.h"

namespace weft::test {
namespace {

using namespace std::string_literals;

/// Returns EXIF with an orientation, a date taken, and a thumbnail.
std::string camera_exif(std::uint16_t orientation) {
    return "II*\0"s + bytes_of<std::uint32_t>({8}) +
           bytes_of<std::uint16_t>({2, 0x112, 3, 1, 0, orientation, 0, 0x8769, 4, 1, 0, 38, 0, 76, 0}) +
           bytes_of<std::uint16_t>({1, 0x9003, 2, 20, 0, 56, 0, 0, 0}) + "2020:01:02 03:04:05\0"s +
           bytes_of<std::uint16_t>({1, 0x201, 4, 1, 0, 94, 0, 0, 0}) + "thumbnail";
}

std::string png_with_chunk(const std::string& type_and_data) {
    const auto big_endian = [](std::size_t n) {
        return std::string{static_cast<char>(n >> 24), static_cast<char>(n >> 16), static_cast<char>(n >> 8),
                           static_cast<char>(n)};
    };
    constexpr std::size_t after_header = 33;
    return encoded(blank_image({3, 2}, SampleType::uint16), ".png")
        .insert(after_header, big_endian(type_and_data.size() - 4) + type_and_data +
                                  big_endian(libdeflate_crc32(0, type_and_data.data(), type_and_data.size())));
}

}  // namespace

TEST_CASE("EXIF and XMP reach every file that can hold them, upright and with no thumbnail") {
    Image photo = decode_image(png_with_chunk("eXIf" + camera_exif(6)), "photo");
    CHECK(photo.size == Extent{2, 3});
    REQUIRE(photo.metadata);
    photo.metadata =
        std::make_shared<const Metadata>(Metadata{photo.metadata->exif, R"(<x tiff:Orientation="6">title</x>)"});
    for (const std::string name : {"a.png", "a.jpg", "a.webp", "a.tif"}) {
        INFO(name);
        const std::string file = encode_image(photo, name);
        CHECK(file.find("thumbnail") == std::string::npos);
        const Image back = decode_image(file, name);
        CHECK(back.size == photo.size);
        REQUIRE(back.metadata);
        CHECK(back.metadata->xmp == R"(<x tiff:Orientation="1">title</x>)");
        CHECK(codec::TiffFields::read(back.metadata->exif).camera.at(0x9003).bytes.starts_with("2020:01:02"));
        const std::string stripped = encode_image(photo, name, {.strip = true});
        CHECK(stripped.find("2020") == std::string::npos);
        CHECK(stripped.find("title") == std::string::npos);
    }
}

TEST_CASE("damaged EXIF costs no pixels") {
    const std::string exif = camera_exif(1);
    for (std::size_t at = 4; at < exif.size(); ++at) {
        std::string changed = exif;
        changed[at] = '\xFF';
        for (const std::string& block : {changed, exif.substr(0, at)})
            CHECK(decode_image(png_with_chunk("eXIf" + block), "photo").size == Extent{3, 2});
    }
}

TEST_CASE("a PNG's colour chunks give its space") {
    const auto space = [](const std::string& chunk) { return decode_image(png_with_chunk(chunk), "a").color.space; };
    CHECK(space("gAMA" + bytes_of({0, 0, 0xB1, 0x8F})) == ColorSpace{});
    CHECK(space("gAMA" + bytes_of({0, 1, 0x86, 0xA0})) == ColorSpace{{}, Transfer::gamma, 1});
    const ColorSpace hdr = space("cICP" + bytes_of({9, 16, 0, 1}));
    CHECK(hdr.transfer == Transfer::pq);
    CHECK(hdr.primaries.red[0] == 0.708F);
}

}  // namespace weft::test
