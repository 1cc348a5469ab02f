#pragma once

#include <span>

#include "base/source.h"
#include "weft/image.h"

/// A cube map is one Image of six square layers, stacked: +x, −x, +y, −y, +z and −z, each as OpenGL takes it.
namespace weft {

inline constexpr int cube_faces = 6;

struct CubeFace {
    Image image;
    Location named_at;
};

/// Throws a Failure unless the faces are squares of one size.
Image stack_faces(std::span<const CubeFace> faces);

/// Resamples an equirectangular image. Its middle is towards −z, with +x to the right of that and +y at the top.
Image cube_from_panorama(const Image& panorama);

}  // namespace weft
