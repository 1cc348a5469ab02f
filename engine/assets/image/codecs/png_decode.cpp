#include <memory>
#include <new>

#include <spng.h>

#include "assets/image/codecs/codecs.h"
#include "assets/image/pixels.h"

namespace weft::codec {
namespace {

void check(int status) {
    if (status == SPNG_IO_EOF) throw Truncated();
    if (status == SPNG_EOVERFLOW) throw TooLarge("its size is far past the limit");
    if (status != SPNG_OK) throw Error(spng_strerror(status));
}

/// Rows arrive several times over if the file is interlaced.
void read_rows(spng_ctx* png, Image& image) {
    int status = SPNG_OK;
    while (status == SPNG_OK) {
        spng_row_info row{};
        check(spng_get_row_info(png, &row));
        status = spng_decode_row(png, row_from_top(image, static_cast<int>(row.row_num)), image.row_bytes());
    }
    if (status != SPNG_EOI) check(status);
}

}  // namespace

Image decode_png(std::string_view bytes) {
    const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> owner(spng_ctx_new(0), spng_ctx_free);
    spng_ctx* png = owner.get();
    if (!png) throw std::bad_alloc();
    check(spng_set_png_buffer(png, bytes.data(), bytes.size()));
    spng_ihdr header{};
    check(spng_get_ihdr(png, &header));
    const Extent size = checked_size(header.width, header.height);
    constexpr std::size_t most_pixels_per_byte = 8 * 1032;  // One bit each, at deflate's best ratio.
    if (size.area() > bytes.size() * most_pixels_per_byte) throw Truncated();

    const bool deep = header.bit_depth == 16;
    check(spng_decode_image(png, nullptr, 0, deep ? SPNG_FMT_RGBA16 : SPNG_FMT_RGBA8,
                            SPNG_DECODE_TRNS | SPNG_DECODE_PROGRESSIVE));
    Image image = blank_image(size, deep ? SampleType::uint16 : SampleType::uint8);
    spng_trns transparency{};
    image.grey = header.color_type == SPNG_COLOR_TYPE_GRAYSCALE && spng_get_trns(png, &transparency) != SPNG_OK;
    read_rows(png, image);
    check(spng_decode_chunks(png));
    // libspng stops short of the last chunk's checksum.
    if (bytes.rfind("IEND\xAE\x42\x60\x82") == std::string_view::npos) throw Truncated();
    return image;
}

}  // namespace weft::codec
