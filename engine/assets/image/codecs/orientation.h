#pragma once

#include <cstdint>
#include <span>

#include "weft/image.h"

namespace weft::codec {

/// The orientation, from 1 to 8, in a block that starts with "Exif". It is 1, upright, if the block gives none.
int exif_orientation(std::span<const std::uint8_t> block);

/// Turns a uint8 image that was stored in that orientation upright.
Image turn_upright(Image stored, int orientation);

}  // namespace weft::codec
