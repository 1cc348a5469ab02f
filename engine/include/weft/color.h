#pragma once

// These types say what an image's numbers mean. Every reader fills them in, they travel with the Image through a graph,
// and every writer either stores them in its file or has the pixels converted. The defaults describe an sRGB picture.

#include <array>
#include <memory>
#include <string>

namespace weft {

/// Primaries are the CIE xy chromaticities of red, green, blue and white. The defaults are those of sRGB and BT.709.
struct Primaries {
    std::array<float, 2> red{0.64F, 0.33F};
    std::array<float, 2> green{0.3F, 0.6F};
    std::array<float, 2> blue{0.15F, 0.06F};
    std::array<float, 2> white{0.3127F, 0.329F};

    bool operator==(const Primaries&) const = default;
};

/// A Transfer is the curve between light and stored samples. A light of 1 is diffuse white, which in HDR is 203 cd/m².
enum class Transfer {
    srgb,
    gamma,    ///< Light is the sample raised to `ColorSpace::gamma`.
    pq,       ///< This is BT.2100's perceptual quantiser, for HDR.
    hlg,      ///< This is BT.2100's hybrid log-gamma, for HDR, as a display of 1000 cd/m² shows it.
    profile,  ///< Only the ICC profile describes it.
    none,     ///< The space is meant for linear light, as an EXR's is. Integer files get it converted to sRGB.
};

struct ColorSpace {
    Primaries primaries;
    Transfer transfer = Transfer::srgb;
    float gamma = 1;
    /// This is the brightest light in an HDR picture, in cd/m². Tone mapping brings it down to white.
    float peak_luminance = 1000;
    /// This is the RGB ICC profile that the members above were taken from, or null.
    std::shared_ptr<const std::string> icc;

    bool is_hdr() const { return transfer == Transfer::pq || transfer == Transfer::hlg; }
    bool operator==(const ColorSpace&) const = default;
};

enum class Alpha {
    straight,       ///< Colours are not multiplied by alpha.
    premultiplied,  ///< Colours, as they are stored, are multiplied by alpha.
    opaque,         ///< Alpha is 1 everywhere. Converting to this puts the picture over black.
    /// This is straight, but a colour whose alpha is 0 is light that adds to the background, as a flame in an EXR does.
    emissive,
};

struct ColorDescription {
    ColorSpace space;
    Alpha alpha = Alpha::straight;
    /// If this is true, the samples are numbers and not a picture, so they are saved and shown without conversion.
    bool data = false;

    bool operator==(const ColorDescription&) const = default;
};

}  // namespace weft
