#pragma once

#include <cstddef>

#include "weft/image.h"

namespace weft {

/// Transparent black.
Image blank_image(Extent size, SampleType type);

/// The image with samples of another type. Integers are clamped and rounded, and encoded to sRGB if it is `linear`.
Image convert_image(const Image& image, SampleType type);

/// Row `y` as files count them, from the top.
template <class AnyImage>
auto* row_from_top(AnyImage& image, int y) {
    return image.pixels.data() + static_cast<std::size_t>(image.size.height - 1 - y) * image.row_bytes();
}

}  // namespace weft
