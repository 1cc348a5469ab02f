#include <algorithm>
#include <cstring>
#include <optional>
#include <vector>

#include "assets/color/profile.h"
#include "assets/image/codecs/codecs.h"
#include "assets/image/codecs/tiff_file.h"
#include "assets/image/pixels.h"
#include "assets/image/samples.h"

// Grey, RGB and CMYK samples are copied as they are, which keeps their depth and their kind of alpha. Everything else,
// such as palettes, single bits and Y′CbCr, goes through libtiff's own conversion to 8-bit RGBA.
namespace weft::codec {
namespace {

/// A TiffLayout says how a file's samples map to an Image's channels.
struct TiffLayout {
    SampleType type = SampleType::uint8;
    int colours = 0;  ///< This is 1 for grey, 3 for RGB and 4 for CMYK.
    Alpha alpha = Alpha::opaque;
};

std::optional<SampleType> tiff_sample_type(const TiffFile& file) {
    const int bits = file.field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
    const int format = file.field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT);
    if (format == SAMPLEFORMAT_UINT && bits == 8) return SampleType::uint8;
    if (format == SAMPLEFORMAT_UINT && bits == 16) return SampleType::uint16;
    if (format == SAMPLEFORMAT_IEEEFP && bits == 16) return SampleType::float16;
    if (format == SAMPLEFORMAT_IEEEFP && bits == 32) return SampleType::float32;
    return std::nullopt;
}

bool is_float(SampleType type) { return type == SampleType::float16 || type == SampleType::float32; }

std::optional<TiffLayout> direct_layout(const TiffFile& file) {
    const auto type = tiff_sample_type(file);
    if (!type) return std::nullopt;
    TiffLayout layout{*type};
    const int model = file.field<std::uint16_t>(TIFFTAG_PHOTOMETRIC);
    if (model == PHOTOMETRIC_MINISBLACK) layout.colours = 1;
    if (model == PHOTOMETRIC_RGB) layout.colours = 3;
    if (model == PHOTOMETRIC_SEPARATED && !is_float(*type)) layout.colours = 4;
    const int samples = file.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
    if (layout.colours == 0 || samples < layout.colours) return std::nullopt;
    if (samples == layout.colours) return layout;

    // An extra sample of no stated meaning is a saved selection or the like, unless the file does not list it at all.
    std::uint16_t count = 0;
    const std::uint16_t* kinds = nullptr;
    TIFFGetField(file.get(), TIFFTAG_EXTRASAMPLES, &count, &kinds);
    if (count == 0 || kinds[0] == EXTRASAMPLE_UNASSALPHA) layout.alpha = Alpha::straight;
    if (count > 0 && kinds[0] == EXTRASAMPLE_ASSOCALPHA) layout.alpha = Alpha::premultiplied;
    return layout;
}

/// Copies each sample of the file to the channel of `image` that `channels` gives for it. A strip is a wide tile.
void read_samples(const TiffFile& file, Image& image, const std::vector<std::vector<int>>& channels) {
    TIFF* tiff = file.get();
    const bool tiled = TIFFIsTiled(tiff) != 0;
    const int width = image.size.width;
    const int height = image.size.height;
    const Extent tile =
        tiled
            ? checked_size(file.field<std::uint32_t>(TIFFTAG_TILEWIDTH), file.field<std::uint32_t>(TIFFTAG_TILELENGTH))
            : checked_size(width, std::min<std::uint32_t>(file.field<std::uint32_t>(TIFFTAG_ROWSPERSTRIP), height));
    const bool planar = file.field<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
    const std::size_t interleaved = planar ? 1 : file.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
    constexpr std::size_t most_samples = 16;
    if (interleaved > most_samples) throw TooLarge("it has more than 16 samples to a pixel");
    const std::size_t size = sample_bytes(image.type);
    const std::size_t tile_row = tile.width * interleaved * size;
    const auto buffer = std::make_unique_for_overwrite<std::byte[]>(tile_row * tile.height);

    const auto copy = [&](int left, int top, std::size_t sample) {
        const int rows = std::min(tile.height, height - top);
        if (planar || sample == 0) {
            const auto wanted = static_cast<tmsize_t>(tile_row * (tiled ? tile.height : rows));
            const auto plane = static_cast<std::uint16_t>(sample);
            file.check(
                wanted ==
                (tiled ? TIFFReadEncodedTile(tiff, TIFFComputeTile(tiff, left, top, 0, plane), buffer.get(), wanted)
                       : TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, top, plane), buffer.get(), wanted)));
        }
        with_sample_type(image.type, [&]<class Sample>(Sample) {
            const std::size_t columns = std::min(tile.width, width - left);
            for (const int channel : channels[sample]) {
                for (int y = 0; y < rows; ++y) {
                    const std::byte* from = &buffer[y * tile_row + (planar ? 0 : sample * size)];
                    std::byte* to = row_from_top(image, top + y) + (4 * left + channel) * size;
                    for (std::size_t x = 0; x < columns; ++x)
                        std::memcpy(to + 4 * x * size, from + x * interleaved * size, sizeof(Sample));
                }
            }
        });
    };
    for (int top = 0; top < height; top += tile.height) {
        for (int left = 0; left < width; left += tile.width) {
            for (std::size_t sample = 0; sample < channels.size(); ++sample) copy(left, top, sample);
        }
    }
}

Image read_directly(const TiffFile& file, Extent size, const TiffLayout& layout) {
    Image image = blank_image(size, layout.type);
    const bool has_alpha = layout.alpha != Alpha::opaque;
    using Channels = std::vector<std::vector<int>>;
    if (layout.colours == 4) {
        read_samples(file, image, {{0}, {1}, {2}, {3}});
        cmyk_to_srgb(image, file.block(TIFFTAG_ICCPROFILE));
        if (has_alpha) read_samples(file, image, {{}, {}, {}, {}, {3}});
        if (has_alpha) image.color.alpha = Alpha::straight;
        return image;
    }
    Channels channels = layout.colours == 1 ? Channels{{0, 1, 2}} : Channels{{0}, {1}, {2}};
    if (has_alpha) channels.push_back({3});
    read_samples(file, image, channels);
    if (!has_alpha) make_opaque(image);
    image.color.alpha = layout.alpha;
    image.grey = layout.colours == 1 && !has_alpha;
    return image;
}

Image read_through_libtiff(const TiffFile& file, Extent size) {
    char reason[1024] = "";
    if (TIFFRGBAImageOK(file.get(), reason) == 0) throw Error(reason);
    Image image = blank_image(size, SampleType::uint8);
    std::vector<std::uint32_t> packed(size.area());
    // Asking for the file's own orientation gives the rows as they are stored.
    file.check(TIFFReadRGBAImageOriented(file.get(), size.width, size.height, packed.data(),
                                         file.field<std::uint16_t>(TIFFTAG_ORIENTATION), 1) == 1);
    const std::uint32_t* next = packed.data();
    for (int y = 0; y < size.height; ++y) {
        std::byte* row = row_from_top(image, y);
        for (int x = 0; x < size.width; ++x, ++next) {
            for (int c = 0; c < 4; ++c) *row++ = static_cast<std::byte>(*next >> 8 * c);
        }
    }
    image.color.alpha = Alpha::premultiplied;
    return image;
}

}  // namespace

Image decode_tiff(std::string_view bytes) {
    const TiffFile file(bytes);
    if ((file.field<std::uint32_t>(TIFFTAG_SUBFILETYPE) & FILETYPE_REDUCEDIMAGE) != 0)
        throw Error("its first image is only a preview, as in a camera's raw file");
    const Extent size =
        checked_size(file.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH), file.field<std::uint32_t>(TIFFTAG_IMAGELENGTH));
    const auto layout = direct_layout(file);
    Image image = layout ? read_directly(file, size, *layout) : read_through_libtiff(file, size);
    const std::string_view icc = file.block(TIFFTAG_ICCPROFILE);
    image = describe_picture(std::move(image), {icc, bytes, file.block(TIFFTAG_XMLPACKET)},
                             file.field<std::uint16_t>(TIFFTAG_ORIENTATION));
    // Floats are linear light, unless a profile gives them a curve.
    ColorSpace& space = image.color.space;
    if (is_float(image.type) && (icc.empty() || (space.transfer == Transfer::gamma && space.gamma == 1))) {
        space = {space.primaries, Transfer::none};
        image.linear = true;
    }
    return image;
}

}  // namespace weft::codec
