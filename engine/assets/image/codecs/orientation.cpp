#include "assets/image/codecs/orientation.h"

#include <algorithm>
#include <cstring>
#include <memory>
#include <new>

#include <libexif/exif-data.h>

#include "assets/image/pixels.h"

namespace weft::codec {

int exif_orientation(std::span<const std::uint8_t> block) {
    const std::unique_ptr<ExifData, decltype(&exif_data_unref)> exif(exif_data_new(), exif_data_unref);
    if (!exif) throw std::bad_alloc();
    exif_data_load_data(exif.get(), block.data(), block.size());
    const ExifEntry* entry = exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    if (!entry || entry->format != EXIF_FORMAT_SHORT || entry->size < 2) return 1;
    const int orientation = exif_get_short(entry->data, exif_data_get_byte_order(exif.get()));
    return orientation >= 1 && orientation <= 8 ? orientation : 1;
}

Image turn_upright(Image stored, int orientation) {
    if (orientation == 1) return stored;
    const auto [width, height] = stored.size;
    const bool transposed = orientation >= 5;
    const bool columns_reversed = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
    const bool rows_reversed = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    Image upright = blank_image(transposed ? Extent{height, width} : stored.size, stored.type);
    upright.grey = stored.grey;

    constexpr int band = 16;  // Columns of a band stay in the cache while they are written as rows.
    constexpr std::size_t pixel_bytes = 4;
    for (int top = 0; top < height; top += band) {
        for (int x = 0; x < width; ++x) {
            for (int y = top; y < std::min(top + band, height); ++y) {
                const int column = columns_reversed ? width - 1 - x : x;
                const int row = rows_reversed ? height - 1 - y : y;
                std::memcpy(row_from_top(upright, transposed ? x : y) + pixel_bytes * (transposed ? y : x),
                            row_from_top(stored, row) + pixel_bytes * column, pixel_bytes);
            }
        }
    }
    return upright;
}

}  // namespace weft::codec
