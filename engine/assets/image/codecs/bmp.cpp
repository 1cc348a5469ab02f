#include <algorithm>

#include "assets/image/codecs/codecs.h"

// stb reads all but run-length BMPs, which is how ImageMagick saves those with a palette. They are expanded for it.
namespace weft::codec {
namespace {

/// These are where the header's fields are.
enum Field : std::size_t {
    pixels_start = 10,
    header_size = 14,
    columns = 18,
    rows = 22,
    depth = 28,
    compression = 30,
    profile_kind = 70,
    profile_start = 126,
    profile_size = 130
};

constexpr std::size_t header_end = 54;
constexpr std::uint32_t runs_of_bytes = 1;
constexpr std::uint32_t runs_of_nibbles = 2;

std::uint32_t field(std::string_view bytes, Field at) {
    std::uint32_t value = 0;
    for (int i = 3; i >= 0; --i) value = value << 8 | static_cast<std::uint8_t>(bytes[at + i]);
    return value;
}

/// Returns a byte for each pixel's palette index, in rows padded to four bytes.
std::string expand_runs(std::string_view runs, Extent size, bool nibbles) {
    const std::size_t stride = (size.width + 3) / 4 * 4;
    std::string indices(stride * size.height, '\0');
    std::size_t x = 0;
    std::size_t y = 0;
    std::size_t at = 0;
    const auto byte = [&](std::size_t offset) -> std::uint8_t {
        if (offset >= runs.size()) throw Truncated();
        return runs[offset];
    };
    const auto put = [&](std::uint8_t value, int nth) {
        if (x >= stride || y >= static_cast<std::size_t>(size.height)) throw Error("a run lies outside the image");
        indices[y * stride + x++] = static_cast<char>(!nibbles ? value : nth % 2 == 0 ? value >> 4 : value & 15);
    };
    enum Escape { end_of_row, end_of_image, skip };
    while (true) {
        const int count = byte(at++);
        const int value = byte(at++);
        if (count > 0) {
            for (int i = 0; i < count; ++i) put(value, i);
        } else if (value == end_of_image) {
            return indices;
        } else if (value == end_of_row) {
            x = 0;
            ++y;
        } else if (value == skip) {
            x += byte(at++);
            y += byte(at++);
        } else {
            for (int i = 0; i < value; ++i) put(byte(at + (nibbles ? i / 2 : i)), i);
            const int length = nibbles ? (value + 1) / 2 : value;
            at += length + length % 2;
        }
    }
}

/// Only the header of version 5 can point to a profile, by its distance from the start of that header.
std::string_view bmp_profile(std::string_view bytes) {
    constexpr std::uint32_t version_5_size = 124;
    if (bytes.size() < header_size + version_5_size || field(bytes, header_size) != version_5_size ||
        bytes.substr(profile_kind, 4) != "DEBM") {
        return {};
    }
    return bytes.substr(std::min(header_size + field(bytes, profile_start), bytes.size()), field(bytes, profile_size));
}

Image bmp_pixels(std::string_view bytes) {
    const bool may_have_runs = bytes.size() >= header_end && field(bytes, header_size) >= header_end - header_size;
    const std::uint32_t method = may_have_runs ? field(bytes, compression) : 0;
    if (method != runs_of_bytes && method != runs_of_nibbles) return decode_with_stb(bytes);

    const Extent size = checked_size(field(bytes, columns), field(bytes, rows));
    const std::size_t start = field(bytes, pixels_start);
    if (start < header_end || start > bytes.size()) throw Truncated();
    std::string plain(bytes.substr(0, start));
    plain[depth] = 8;
    plain[compression] = 0;
    return decode_with_stb(plain + expand_runs(bytes.substr(start), size, method == runs_of_nibbles));
}

}  // namespace

Image decode_bmp(std::string_view bytes) { return describe_picture(bmp_pixels(bytes), {.icc = bmp_profile(bytes)}); }

}  // namespace weft::codec
