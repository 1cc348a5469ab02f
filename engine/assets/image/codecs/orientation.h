#pragma once

#include "weft/image.h"

namespace weft::codec {

/// Turns an image upright that was stored in one of EXIF's orientations, 1 to 8. Any other number leaves it as it is.
Image turn_upright(Image stored, int orientation);

}  // namespace weft::codec
