#include <algorithm>
#include <cmath>
#include <limits>
#include <memory>
#include <new>
#include <span>

#include <libdeflate.h>

#include "assets/image/codecs/codecs.h"
#include "assets/image/pixels.h"

// Writing the file is most of the time that a short run takes, and libdeflate is several times as quick as the zlib
// that PNG libraries use. So the few chunks that a PNG needs are put together here.
namespace weft::codec {
namespace {

enum class ColourType : char { grey = 0, rgb = 2, rgba = 6 };

constexpr std::uint8_t filter_up = 2;

std::string big_endian(std::size_t number) {
    return {static_cast<char>(number >> 24), static_cast<char>(number >> 16), static_cast<char>(number >> 8),
            static_cast<char>(number)};
}

void append_chunk(std::string& file, std::string_view type, std::string_view data) {
    file += big_endian(data.size());
    const std::size_t start = file.size();
    file.append(type).append(data);
    file += big_endian(libdeflate_crc32(0, &file[start], file.size() - start));
}

template <class Sample>
bool is_opaque(const Image& image) {
    const auto* samples = reinterpret_cast<const Sample*>(image.pixels.data());
    for (std::size_t i = 0, count = image.size.area(); i < count; ++i) {
        if (samples[4 * i + 3] != std::numeric_limits<Sample>::max()) return false;
    }
    return true;
}

/// Returns the first channels of each pixel, top row first, each byte less the one above it.
template <class Sample, int channels>
std::vector<std::uint8_t> filtered_rows(const Image& image) {
    const std::size_t width = image.size.width;
    std::vector<std::uint8_t> rows((1 + width * channels * sizeof(Sample)) * image.size.height);
    const std::vector<Sample> zeros(4 * width);
    const Sample* above = zeros.data();
    std::uint8_t* out = rows.data();
    for (int y = 0; y < image.size.height; ++y) {
        const auto* row = reinterpret_cast<const Sample*>(row_from_top(image, y));
        *out++ = filter_up;
        for (std::size_t x = 0; x < 4 * width; x += 4) {
#pragma GCC unroll 4
            for (std::size_t i = x; i < x + channels; ++i) {
                if constexpr (sizeof(Sample) == 2) *out++ = (row[i] >> 8) - (above[i] >> 8);
                *out++ = row[i] - above[i];
            }
        }
        above = row;
    }
    return rows;
}

std::string zlib_stream(std::span<const std::byte> bytes) {
    constexpr int fastest_level = 1;
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
        libdeflate_alloc_compressor(fastest_level), libdeflate_free_compressor);
    if (!compressor) throw std::bad_alloc();
    const std::size_t bound = libdeflate_zlib_compress_bound(compressor.get(), bytes.size());
    const auto packed = std::make_unique_for_overwrite<char[]>(bound);
    return {packed.get(), libdeflate_zlib_compress(compressor.get(), bytes.data(), bytes.size(), packed.get(), bound)};
}

/// A space that is only a gamma and primaries is also written as such, for readers that apply no profiles.
void append_description(std::string& file, const ColorSpace& space, const EmbeddedBlocks& blocks) {
    using namespace std::string_literals;
    const auto fixed_point = [](float value) { return big_endian(std::lround(std::max(value, 0.0F) * 100000)); };
    if (space.transfer == Transfer::gamma && !space.icc) {
        append_chunk(file, "gAMA", fixed_point(1 / space.gamma));
        const auto& [red, green, blue, white] = space.primaries;
        std::string points;
        for (const auto& [x, y] : {white, red, green, blue}) points += fixed_point(x) + fixed_point(y);
        append_chunk(file, "cHRM", points);
    }
    if (!blocks.icc.empty())
        append_chunk(file, "iCCP", "ICC profile\0\0"s + zlib_stream(std::as_bytes(std::span(blocks.icc))));
    if (!blocks.exif.empty()) append_chunk(file, "eXIf", blocks.exif);
    if (!blocks.xmp.empty()) append_chunk(file, "iTXt", "XML:com.adobe.xmp\0\0\0\0\0"s.append(blocks.xmp));
}

std::string assemble(const Image& image, const EmbeddedBlocks& blocks, ColourType colour,
                     const std::vector<std::uint8_t>& rows) {
    const std::string packed = zlib_stream(std::as_bytes(std::span(rows)));
    const std::string_view data = packed;
    std::string file = "\x89PNG\r\n\x1A\n";
    file.reserve(data.size() + 1024);
    const std::string layout{static_cast<char>(8 * sample_bytes(image.type)), static_cast<char>(colour), 0, 0, 0};
    append_chunk(file, "IHDR", big_endian(image.size.width) + big_endian(image.size.height) + layout);
    append_description(file, image.color.space, blocks);
    constexpr std::size_t longest_chunk = 1 << 22;
    for (std::size_t at = 0; at < data.size(); at += longest_chunk) {
        append_chunk(file, "IDAT", data.substr(at, longest_chunk));
    }
    append_chunk(file, "IEND", "");
    return file;
}

template <class Sample>
std::string encode(const Image& image, const EmbeddedBlocks& blocks) {
    if (image.grey) return assemble(image, blocks, ColourType::grey, filtered_rows<Sample, 1>(image));
    if (is_opaque<Sample>(image)) return assemble(image, blocks, ColourType::rgb, filtered_rows<Sample, 3>(image));
    return assemble(image, blocks, ColourType::rgba, filtered_rows<Sample, 4>(image));
}

}  // namespace

std::string encode_png(const Image& image, const EncoderInput& input) {
    return image.type == SampleType::uint16 ? encode<std::uint16_t>(image, input.blocks)
                                            : encode<std::uint8_t>(image, input.blocks);
}

}  // namespace weft::codec
