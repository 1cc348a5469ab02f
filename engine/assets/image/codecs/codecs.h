#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "weft/image.h"

/// Codecs go between the bytes of a file and an Image. They record or store its colour description, and convert nothing
/// but CMYK. image_file.cpp chooses among them, and names the file in their errors.
namespace weft::codec {

/// These are the blocks that a file holds beside its pixels. Any of them may be empty.
struct EmbeddedBlocks {
    std::string_view icc;
    std::string_view exif;  ///< This is an EXIF block, with or without its "Exif" prefix, or a whole TIFF file.
    std::string_view xmp;
};

/// An Error says what is wrong with a file, as the end of a sentence.
struct Error : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct Truncated : Error {
    Truncated() : Error("the file is cut short") {}
};

struct TooLarge : Error {
    using Error::Error;
};

/// The file may be sound, but it is of a kind that Weft does not read.
struct Unsupported : Error {
    using Error::Error;
};

/// Returns the size that a header claims, or throws if it is not one that may be allocated.
Extent checked_size(std::int64_t width, std::int64_t height);

/// TGA has no signature, so it is known by a header whose colour map, type and depth agree.
bool is_tga(std::string_view bytes);

Image decode_png(std::string_view bytes);
Image decode_jpeg(std::string_view bytes);
Image decode_webp(std::string_view bytes);
Image decode_tiff(std::string_view bytes);
/// HEIC and AVIF are both HEIF files.
Image decode_heif(std::string_view bytes);
/// An empty `layer` stands for the file's picture.
Image decode_exr(std::string_view bytes, std::string_view layer);
Image decode_radiance(std::string_view bytes);
Image decode_bmp(std::string_view bytes);
Image decode_tga(std::string_view bytes);
/// Decodes the pixels of a Radiance file, a TGA, or a BMP that is not compressed.
Image decode_with_stb(std::string_view bytes);

/// This is what an encoder needs beside the image. It uses the parts that its type of file can hold.
struct EncoderInput {
    EmbeddedBlocks blocks;
    int quality = 0;
};

/// Each encoder takes an image in the encoding that image_file.cpp lists for it.
std::string encode_png(const Image& image, const EncoderInput& input);
std::string encode_jpeg(const Image& image, const EncoderInput& input);
std::string encode_webp(const Image& image, const EncoderInput& input);
std::string encode_tiff(const Image& image, const EncoderInput& input);
std::string encode_exr(const Image& image, const EncoderInput& input);
std::string encode_hdr(const Image& image, const EncoderInput& input);

/// Gives an image the colour space and metadata of its file, and turns it upright. The metadata loses what would be
/// untrue of a result: the orientation, the size and the thumbnail. An `orientation` replaces that of the EXIF.
Image describe_picture(Image stored, const EmbeddedBlocks& blocks, std::optional<int> orientation = {});

/// Turns an image upright that was stored in one of EXIF's orientations, 1 to 8. Any other number leaves it as it is.
Image turn_upright(Image stored, int orientation);

}  // namespace weft::codec
