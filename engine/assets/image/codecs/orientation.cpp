#include <algorithm>
#include <cstring>

#include "assets/image/codecs/codecs.h"
#include "assets/image/pixels.h"
#include "assets/image/samples.h"

namespace weft::codec {

Image turn_upright(Image stored, int orientation) {
    if (orientation < 2 || orientation > 8) return stored;
    const auto [width, height] = stored.size;
    const bool transposed = orientation >= 5;
    const bool columns_reversed = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
    const bool rows_reversed = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    Image upright = blank_like(stored, transposed ? Extent{height, width} : stored.size);

    constexpr int band = 16;  // Columns of a band stay in the cache while they are written as rows.
    const Extent size = stored.size;
    with_sample_type(stored.type, [&]<class Sample>(Sample) {
        constexpr std::size_t pixel_bytes = 4 * sizeof(Sample);
        for (int top = 0; top < size.height; top += band) {
            for (int x = 0; x < size.width; ++x) {
                for (int y = top; y < std::min(top + band, size.height); ++y) {
                    const int column = columns_reversed ? size.width - 1 - x : x;
                    const int row = rows_reversed ? size.height - 1 - y : y;
                    std::memcpy(row_from_top(upright, transposed ? x : y) + pixel_bytes * (transposed ? y : x),
                                row_from_top(stored, row) + pixel_bytes * column, pixel_bytes);
                }
            }
        }
    });
    return upright;
}

}  // namespace weft::codec
