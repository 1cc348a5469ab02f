#pragma once

// An Image holds pixels in main memory, on their way into a graph or out of one. This header also loads and saves them;
// docs/files.md lists the types of file. None of it needs an OpenGL context.

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "weft/color.h"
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

/// Metadata is what a file says about its picture, such as when it was taken. Either part may be empty.
struct Metadata {
    std::string exif;  ///< This starts at its TIFF header. Its orientation is upright, and it has no thumbnail.
    std::string xmp;
};

struct StoredTexture;

/// An Image owns tightly packed RGBA pixels. The bottom row is first, as in OpenGL.
struct Image {
    Extent size;
    SampleType type = SampleType::uint8;
    std::vector<std::byte> pixels;
    /// If this is true, the colours are linear light, as in EXR files: the curve of `color.space` is yet to be applied.
    bool linear = false;
    /// If this is true, red, green and blue are equal and alpha is 1, so a file needs only one channel.
    bool grey = false;
    ColorDescription color;
    std::shared_ptr<const Metadata> metadata;  ///< This is null if there is none.
    /// Inside the engine, this holds the levels, layers or blocks of a texture file, in place of `pixels`. It is null
    /// in every image that Weft hands out.
    std::shared_ptr<const StoredTexture> stored;

    std::size_t row_bytes() const { return static_cast<std::size_t>(size.width) * 4 * sample_bytes(type); }
    /// Returns the pixel `x` from the left and `y` from the bottom. It throws std::out_of_range outside the image.
    std::array<float, 4> pixel(int x, int y) const;
};

/// Reads an image and turns it upright. The file's contents decide its type, not its name.
Result<Image> load_image(const std::filesystem::path& file);

/// Returns whether a file's first bytes are those of a type that `load_image` reads.
bool is_image(const std::filesystem::path& file);

struct SaveOptions {
    int quality = 95;    ///< This runs from 0 to 100, for JPEG and WebP. At 100, WebP is lossless.
    bool strip = false;  ///< If this is true, EXIF and XMP are left out. The colour profile stays.
};

/// Writes an image in the type that the file's extension names. A failure leaves an existing file as it was.
Status save_image(const Image& image, const std::filesystem::path& file, const SaveOptions& options = {});

/// Returns whether `save_image` knows the file's extension, in any letter case.
bool can_save_image(const std::filesystem::path& file);

/// Returns the image as a screen shows it: sRGB with straight alpha, tone-mapped if it is HDR, and rounded to uint8.
Image to_display(const Image& image);

}  // namespace weft
