#pragma once

#include <array>

#include "viewer/texture_view.h"

namespace weft::viewer {

/// Shows a texel's exact values beside the pointer.
void draw_texel_readout(const Subject& subject, const std::array<int, 2>& pixel, const Texel& texel);

}  // namespace weft::viewer
