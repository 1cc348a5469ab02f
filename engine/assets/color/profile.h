#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include <glm/vec4.hpp>

#include "weft/image.h"

/// ICC profiles are read, made and applied here, by Little CMS.
namespace weft {

/// Returns the space of an RGB or grey profile. Any other, or a damaged one, counts as sRGB, as it does in browsers.
ColorSpace space_from_profile(std::string_view icc);

/// Returns the profile to embed for a space that is not HDR: its own, or a new one. Plain sRGB gets an empty string.
std::string profile_of(const ColorSpace& space);

/// Returns false for a profile that only says how to read colours, as a scanner's may.
bool can_encode_to(const ColorSpace& space);

/// Turns four channels of ink, where 0 is none, into opaque sRGB. With no CMYK profile, inks are taken as ideal.
void cmyk_to_srgb(Image& image, std::string_view icc);

/// A ProfileTransform goes between the samples of a `Transfer::profile` space and linear light in its primaries.
class ProfileTransform {
public:
    enum class Direction { decode, encode };

    /// Throws a Failure if the profile cannot be used in that direction.
    ProfileTransform(const ColorSpace& space, Direction direction);
    /// Alpha is left as it is.
    void apply(std::span<glm::vec4> pixels) const;

private:
    std::shared_ptr<void> transform_;
};

}  // namespace weft
