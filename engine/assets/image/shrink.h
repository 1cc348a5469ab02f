#pragma once

#include "weft/image.h"

namespace weft {

/// Prepares a picture with straight alpha to be stretched over `target` pixels, where a bilinear read would skip some
/// of its own. Each pixel of the result is the mean, weighted by alpha, of the area that one target pixel covers.
/// The result keeps the picture's proportions, which a shader may ask for, so it can be larger than `target`.
Image shrink_for(const Image& picture, Extent target);

}  // namespace weft
