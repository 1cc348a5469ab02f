#pragma once

#include <cstddef>
#include <span>

#include "weft/image.h"

/// Between 8-bit RGBA and the layout of nearly all video: 8-bit Y'CbCr 4:2:0 in limited range, as three planes with the
/// top row first, and with chroma level with the even columns. It is under half the bytes to pipe, and ffmpeg's own
/// conversions are either several times slower or up to 3/255 too dark.
namespace weft::video {

struct ColourMatrix {
    const char* name;  ///< As ffmpeg's scale filter has it.
    double red;        ///< The weights in luma.
    double blue;
};

inline constexpr ColourMatrix bt601{"bt601", 0.299, 0.114};
inline constexpr ColourMatrix bt709{"bt709", 0.2126, 0.0722};
inline constexpr ColourMatrix bt2020{"bt2020", 0.2627, 0.0593};
inline constexpr ColourMatrix fcc{"fcc", 0.30, 0.11};
inline constexpr ColourMatrix smpte240m{"smpte240m", 0.212, 0.087};

/// The planes' sides are even.
constexpr Extent even_size(Extent size) { return {size.width + size.width % 2, size.height + size.height % 2}; }
inline std::size_t yuv_bytes(Extent size) { return even_size(size).area() * 3 / 2; }

/// `size` is even.
Image from_yuv(std::span<const std::byte> planes, Extent size, const ColourMatrix& matrix);
/// Takes uint8. An odd side has its last row or column twice.
void to_yuv(const Image& image, const ColourMatrix& matrix, std::span<std::byte> planes);

}  // namespace weft::video
