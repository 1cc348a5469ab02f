#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "weft/image.h"

namespace weft {

/// A TexelCoding says what the bits of a texture file mean. Those from `bc1` on pack 4×4 texels into each block.
enum class TexelCoding {
    unorm,
    snorm,
    floating,
    shared_exponent,
    bc1,
    bc1_opaque,
    bc2,
    bc3,
    bc4,
    bc4_signed,
    bc5,
    bc5_signed,
    bc6h,
    bc6h_signed,
    bc7
};

/// A TexelFormat is one of the formats that GPUs sample, as KTX2 and DDS files hold them.
struct TexelFormat {
    /// A Channel is a run of a texel's bits, counted from the lowest of its first byte.
    struct Channel {
        int offset = 0;
        int bits = 0;  ///< This is 0 for a channel that the format lacks.
    };

    TexelCoding coding = TexelCoding::unorm;
    int bytes = 0;  ///< A texel or a block takes this many.
    std::array<Channel, 4> channels{};

    bool has_blocks() const { return coding >= TexelCoding::bc1; }
    bool is_signed_fraction() const;
    /// Returns the narrowest type of sample that holds its values.
    SampleType sample_type() const;
    /// Returns how many bytes one 2D image takes.
    std::size_t image_bytes(Extent size) const;
};

/// Each of these returns nothing for a format that Weft does not read.
std::optional<TexelFormat> from_vulkan_format(std::uint32_t number);
std::optional<TexelFormat> from_dxgi_format(std::uint32_t number);

/// Returns the format of an Image's own pixels.
TexelFormat format_of(SampleType type);

/// Widens texels that are not in blocks to RGBA, and leaves the rows in their order. As on a GPU, a colour that the
/// format lacks is 0, and an alpha that it lacks is 1.
Image unpack_texels(const TexelFormat& format, std::string_view bytes, Extent size);

}  // namespace weft
