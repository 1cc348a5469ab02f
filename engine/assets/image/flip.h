#pragma once

#include <algorithm>
#include <memory>

#include "weft/image.h"

namespace weft {

/// A copy with its rows in the opposite order.
inline std::shared_ptr<const Image> upside_down(Image image) {
    const auto row = [&](int y) { return image.pixels.data() + y * image.row_bytes(); };
    for (int y = 0; y < image.size.height / 2; ++y)
        std::swap_ranges(row(y), row(y + 1), row(image.size.height - 1 - y));
    return std::make_shared<const Image>(std::move(image));
}

}  // namespace weft
