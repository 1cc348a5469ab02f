#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>

#include <ImfForward.h>

namespace weft::codec {

/// An ExrLayer is a group of channels in one part of an EXR file that can be read as an image.
struct ExrLayer {
    std::string name;
    int part = 0;
    /// These are the file's channels for red, green, blue and alpha. One that the file lacks reads as 0, or 1 for
    /// alpha.
    std::array<std::string, 4> channels;
};

/// Finds the layer or channel that `wanted` names, in full or by its last parts. With no name, it finds the picture:
/// the unnamed layer, or the one that a renderer calls its finished image, or the first that has colours.
ExrLayer choose_layer(std::span<const Imf::Header> parts, std::string_view wanted);

}  // namespace weft::codec
