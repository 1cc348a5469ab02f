#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <future>
#include <memory>

#include <stb_image.h>
#include <stb_image_write.h>

#include "assets/image/codecs/codecs.h"
#include "assets/image/pixels.h"

namespace weft::codec {
namespace {

/// stb takes the end of a file for zeros and says nothing, so it reads through this, which notices.
struct Source {
    std::string_view rest;
    const char* read_ahead = nullptr;  ///< stb fills this buffer of its own first, and with more than it may need.
    bool overran = false;

    int read(char* to, int count) {
        if (!read_ahead) read_ahead = to;
        const auto copied = static_cast<int>(rest.copy(to, count));
        rest.remove_prefix(copied);
        if (copied == count || (copied > 0 && to == read_ahead)) return copied;
        overran = true;
        std::fill(to + copied, to + count, '\xFF');  // On zeros, its run-length decoder would never finish.
        return count;
    }
};

constexpr stbi_io_callbacks callbacks{
    [](void* source, char* to, int count) { return static_cast<Source*>(source)->read(to, count); },
    [](void* source, int count) {
        std::string_view& rest = static_cast<Source*>(source)->rest;
        rest.remove_prefix(std::min<std::size_t>(count, rest.size()));
    },
    [](void* source) -> int { return static_cast<Source*>(source)->rest.empty(); }};

Extent claimed_size(std::string_view bytes) {
    int width = 0;
    int height = 0;
    const int length = static_cast<int>(std::min<std::size_t>(bytes.size(), 1 << 20));
    if (!stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), length, &width, &height, nullptr)) {
        throw Error("its header is damaged, or names a variant that is not supported");
    }
    // A BMP with its top row first has a negative height.
    const Extent size = checked_size(width, std::abs(std::int64_t{height}));
    constexpr std::size_t most_pixels_per_byte = 64;  // TGA's longest run, of 128, takes two bytes.
    if (size.area() > bytes.size() * most_pixels_per_byte) throw Truncated();
    return size;
}

Image decode(std::string_view bytes) {
    const Extent claimed = claimed_size(bytes);
    const bool radiance = bytes.starts_with("#?");
    Source source{bytes};
    Extent size;
    int channels = 0;
    stbi_set_flip_vertically_on_load_thread(1);
    const std::unique_ptr<void, decltype(&stbi_image_free)> pixels(
        radiance ? static_cast<void*>(
                       stbi_loadf_from_callbacks(&callbacks, &source, &size.width, &size.height, &channels, 4))
                 : stbi_load_from_callbacks(&callbacks, &source, &size.width, &size.height, &channels, 4),
        stbi_image_free);
    if (source.overran) throw Truncated();
    if (!pixels || size != claimed) throw Error(stbi_failure_reason() ? stbi_failure_reason() : "it is damaged");

    Image image = blank_image(size, radiance ? SampleType::float32 : SampleType::uint8);
    std::memcpy(image.pixels.data(), pixels.get(), image.pixels.size());
    image.grey = channels == 1;
    return image;
}

}  // namespace

Image decode_with_stb(std::string_view bytes) {
    // A host may use stb too. Its row order is a setting that only a thread of our own keeps apart from the host's.
    return std::async(std::launch::async, decode, bytes).get();
}

std::string encode_hdr(const Image& image, const EncoderInput&) {
    constexpr float brightest = 1e38F;  // The shared exponent stops short of a float's.
    std::vector<float> colours;
    colours.reserve(image.size.area() * 3);
    for (int y = 0; y < image.size.height; ++y) {
        const auto* row = reinterpret_cast<const float*>(row_from_top(image, y));
        for (int i = 0; i < 4 * image.size.width; ++i) {
            if (i % 4 != 3) colours.push_back(row[i] > 0 ? std::min(row[i], brightest) : 0);
        }
    }
    std::string file;
    const auto append = [](void* to, void* data, int count) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(data), count);
    };
    stbi_write_hdr_to_func(append, &file, image.size.width, image.size.height, 3, colours.data());
    return file;
}

}  // namespace weft::codec
