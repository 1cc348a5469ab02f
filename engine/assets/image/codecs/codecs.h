#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

#include "weft/image.h"

/// Image files in memory. image_file.cpp chooses among them, and names the file in their errors.
namespace weft::codec {

/// Says what is wrong with a file, as the end of a sentence.
struct Error : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct Truncated : Error {
    Truncated() : Error("the file is cut short") {}
};

struct TooLarge : Error {
    using Error::Error;
};

/// The size that a header claims. Throws unless it is one that may be allocated.
Extent checked_size(std::int64_t width, std::int64_t height);

Image decode_png(std::string_view bytes);
Image decode_jpeg(std::string_view bytes);
Image decode_exr(std::string_view bytes);
Image decode_bmp(std::string_view bytes);
/// Radiance HDR, TGA, or BMP that is not compressed.
Image decode_with_stb(std::string_view bytes);

/// Takes uint8 or uint16.
std::string encode_png(const Image& image);
/// Takes uint8.
std::string encode_jpeg(const Image& image);
/// Takes float16 or float32.
std::string encode_exr(const Image& image);
/// Takes float32.
std::string encode_hdr(const Image& image);

}  // namespace weft::codec
