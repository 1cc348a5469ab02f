#include "assets/image/codecs/codecs.h"
#include "assets/image/pixels.h"

namespace weft::codec {

bool is_tga(std::string_view bytes) {
    constexpr std::size_t header_bytes = 18;
    constexpr int run_length_flag = 8;
    if (bytes.size() < header_bytes) return false;
    const int has_map = static_cast<unsigned char>(bytes[1]);
    const int type = bytes[2] & ~run_length_flag;
    const int depth = static_cast<unsigned char>(bytes[16]);
    return (has_map == 1 ? type == 1 : has_map == 0 && (type == 2 || type == 3)) &&
           (depth == 8 || depth == 15 || depth == 16 || depth == 24 || depth == 32);
}

// Of the header's descriptor, stb heeds only the order of the rows.
Image decode_tga(std::string_view bytes) {
    constexpr int alpha_bits = 0x0F;
    constexpr int right_to_left = 0x10;
    constexpr int mirrored = 2;
    const int descriptor = static_cast<unsigned char>(bytes[17]);
    const bool has_palette = bytes[1] == 1;
    Image image = decode_with_stb(bytes);
    if ((descriptor & alpha_bits) == 0 && !has_palette) make_opaque(image);
    return turn_upright(std::move(image), (descriptor & right_to_left) != 0 ? mirrored : 1);
}

}  // namespace weft::codec
