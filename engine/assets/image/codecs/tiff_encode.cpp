#include <cstring>
#include <vector>

#include "assets/color/convert.h"
#include "assets/image/codecs/codecs.h"
#include "assets/image/codecs/exif.h"
#include "assets/image/codecs/tiff_file.h"
#include "assets/image/pixels.h"

namespace weft::codec {

std::string encode_tiff(const Image& image, const EncoderInput& input) {
    // EXIF's fields are copied as bytes, so the file takes their byte order.
    TiffFields exif = TiffFields::read(input.blocks.exif);
    TiffFile file(exif.big_endian);
    const auto set = [&](std::uint32_t tag, auto... values) {
        file.check(TIFFSetField(file.get(), tag, values...) == 1);
    };
    const int channels = image.grey ? 1 : has_transparency(image) ? 4 : 3;
    const std::size_t sample = sample_bytes(image.type);
    const bool floats = image.type == SampleType::float32;
    set(TIFFTAG_IMAGEWIDTH, image.size.width);
    set(TIFFTAG_IMAGELENGTH, image.size.height);
    set(TIFFTAG_SAMPLESPERPIXEL, channels);
    set(TIFFTAG_BITSPERSAMPLE, static_cast<int>(8 * sample));
    set(TIFFTAG_SAMPLEFORMAT, floats ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_UINT);
    set(TIFFTAG_PHOTOMETRIC, image.grey ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB);
    set(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    set(TIFFTAG_ROWSPERSTRIP, 64);
    set(TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
    set(TIFFTAG_ZIPQUALITY, 1);
    if (!floats) set(TIFFTAG_PREDICTOR, PREDICTOR_HORIZONTAL);
    const std::uint16_t straight_alpha = EXTRASAMPLE_UNASSALPHA;
    if (channels == 4) set(TIFFTAG_EXTRASAMPLES, 1, &straight_alpha);
    const auto set_block = [&](std::uint32_t tag, std::string_view block) {
        if (!block.empty()) set(tag, static_cast<std::uint32_t>(block.size()), block.data());
    };
    set_block(TIFFTAG_ICCPROFILE, input.blocks.icc);
    set_block(TIFFTAG_XMLPACKET, input.blocks.xmp);

    const std::size_t pixel = channels * sample;
    std::vector<std::byte> row(image.size.width * pixel);
    for (int y = 0; y < image.size.height; ++y) {
        const std::byte* from = row_from_top(image, y);
        for (std::size_t at = 0; at < row.size(); at += pixel, from += 4 * sample) std::memcpy(&row[at], from, pixel);
        file.check(TIFFWriteScanline(file.get(), row.data(), y, 0) == 1);
    }
    std::string bytes = file.finish();
    if (input.blocks.exif.empty()) return bytes;

    TiffDirectory storage = TiffFields::read(bytes).image;
    storage.merge(exif.image);
    exif.image = std::move(storage);
    exif.append_to(bytes);
    return bytes;
}

}  // namespace weft::codec
