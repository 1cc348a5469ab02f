#pragma once

// An Image holds pixels in main memory, on their way into a graph or out of one. This header also loads and saves them;
// docs/files.md lists the types of file. None of it needs an OpenGL context.

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <vector>

#include "weft/diagnostic.h"

namespace weft {

/// An Extent is a size in pixels.
struct Extent {
    int width = 0;
    int height = 0;

    std::size_t area() const { return static_cast<std::size_t>(width) * static_cast<std::size_t>(height); }
    bool operator==(const Extent&) const = default;
};

/// A SampleType says how one channel of a pixel is stored. An integer type's whole range stands for 0 to 1.
enum class SampleType { uint8, uint16, float16, float32 };

constexpr std::size_t sample_bytes(SampleType type) {
    return type == SampleType::uint8 ? 1 : type == SampleType::float32 ? 4 : 2;
}

/// An Image owns tightly packed RGBA pixels. Alpha is not premultiplied, and the bottom row is first, as in OpenGL.
struct Image {
    Extent size;
    SampleType type = SampleType::uint8;
    std::vector<std::byte> pixels;
    /// If this is true, the colours are linear light, as in EXR files. Saving to an integer file encodes them to sRGB.
    bool linear = false;
    /// If this is true, red, green and blue are equal and alpha is 1, so a file needs only one channel.
    bool grey = false;

    std::size_t row_bytes() const { return static_cast<std::size_t>(size.width) * 4 * sample_bytes(type); }
    /// Returns the pixel `x` from the left and `y` from the bottom. It throws std::out_of_range outside the image.
    std::array<float, 4> pixel(int x, int y) const;
};

/// Reads an image and turns it upright. The file's contents decide its type, not its name.
Result<Image> load_image(const std::filesystem::path& file);

/// Returns whether a file's first bytes are those of a type that `load_image` reads.
bool is_image(const std::filesystem::path& file);

/// Writes an image in the type that the file's extension names. A failure leaves an existing file as it was.
Status save_image(const Image& image, const std::filesystem::path& file);

/// Returns whether `save_image` knows the file's extension: .png, .jpg, .jpeg, .exr or .hdr, in any letter case.
bool can_save_image(const std::filesystem::path& file);

/// Returns the image as a screen shows it: uint8, clamped and rounded, and encoded to sRGB if it is `linear`.
Image to_display(const Image& image);

}  // namespace weft
