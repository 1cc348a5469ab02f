#pragma once

#include "weft/image.h"

/// This is the one place where pixels change their colour space, their curve or their kind of alpha.
namespace weft {

/// An ImageEncoding is all that decides how a picture is stored. Its members mean what an Image's do.
struct ImageEncoding {
    SampleType type = SampleType::uint8;
    bool linear = false;
    ColorSpace space;
    Alpha alpha = Alpha::straight;

    bool operator==(const ImageEncoding&) const = default;
};

ImageEncoding encoding_of(const Image& image);

/// Returns whether any pixel's alpha is other than 1.
bool has_transparency(const Image& image);

/// Returns whether `convert_image` would change the samples. Where it would not, a caller can save the copy.
bool needs_conversion(const Image& image, const ImageEncoding& to);

/// Returns the same picture in another encoding. HDR is tone-mapped if the target is neither HDR nor `linear`.
/// Integers are clamped and rounded. An image that is `data` changes only its type.
Image convert_image(const Image& image, const ImageEncoding& to);

}  // namespace weft
