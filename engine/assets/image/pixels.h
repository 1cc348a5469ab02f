#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>

#include <glm/vec4.hpp>

#include "weft/image.h"

namespace weft {

/// Returns an image of transparent black.
Image blank_image(Extent size, SampleType type);

/// Returns a blank image of another size, with the type, colour description and metadata of `model`.
Image blank_like(const Image& model, Extent size);

/// Returns the image with samples of another type, in its own colour space. Integers are never left `linear`.
Image convert_image(const Image& image, SampleType type);

/// Sets alpha to 1 everywhere, and leaves the colours as they are.
void make_opaque(Image& image);

/// These two copy row `y`, counted from the bottom, to and from floats. Integers are clamped and rounded.
void read_row(const Image& image, int y, std::span<glm::vec4> row);
void write_row(Image& image, int y, std::span<const glm::vec4> row);

/// Returns row `y` as files count them, from the top.
template <class AnyImage>
auto* row_from_top(AnyImage& image, int y) {
    return image.pixels.data() + static_cast<std::size_t>(image.size.height - 1 - y) * image.row_bytes();
}

/// Puts an image's rows in the opposite order.
inline void flip_rows(Image& image) {
    const auto row = [&](int y) { return image.pixels.data() + y * image.row_bytes(); };
    for (int y = 0; y < image.size.height / 2; ++y)
        std::swap_ranges(row(y), row(y + 1), row(image.size.height - 1 - y));
}

/// Returns a copy with its rows in the opposite order.
inline std::shared_ptr<const Image> upside_down(Image image) {
    flip_rows(image);
    return std::make_shared<const Image>(std::move(image));
}

/// Prepares a picture with straight alpha to be stretched over `target` pixels, where a bilinear read would skip some
/// of its own. Each pixel of the result is the mean, weighted by alpha, of the area that one target pixel covers.
/// The result keeps the picture's proportions, which a shader may ask for, so it can be larger than `target`.
Image shrink_for(const Image& picture, Extent target);

}  // namespace weft
