#include "video/gif.h"

#include <fstream>

namespace weft::video {
namespace {

constexpr int extension_introducer = 0x21;
constexpr int image_separator = 0x2C;

/// The size of the colour table that a descriptor's packed fields announce.
int table_bytes(int fields) { return (fields & 0x80) != 0 ? 3 * (2 << (fields & 7)) : 0; }

}  // namespace

bool gif_is_cut_short(const std::filesystem::path& file) {
    std::ifstream gif(file, std::ios::binary);
    // The signature and the screen's size come before its fields; a background and an aspect come after.
    gif.ignore(2 + table_bytes(gif.ignore(10).get()));
    for (int block = gif.get(); block == extension_introducer || block == image_separator; block = gif.get()) {
        if (block == image_separator) gif.ignore(table_bytes(gif.ignore(8).get()));
        gif.ignore();  // The extension's label, or the image's least code size.
        for (int length = gif.get(); length != 0; length = gif.ignore(length).get()) {
            if (length == EOF) return true;
        }
    }
    return false;
}

}  // namespace weft::video
