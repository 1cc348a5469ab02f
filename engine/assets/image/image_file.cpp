#include "assets/image/image_file.h"

#include <algorithm>
#include <fstream>

#include <fmt/core.h>

#include "assets/codes.h"
#include "assets/image/codecs/codecs.h"
#include "assets/image/pixels.h"
#include "base/files.h"
#include "base/output_file.h"
#include "base/spelling.h"

namespace weft {
namespace {

namespace fs = std::filesystem;

/// TGA has no signature, so it is known by a header whose colour map, type and depth agree.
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

struct Decoder {
    std::string_view name;
    bool (*recognises)(std::string_view bytes);
    Image (*decode)(std::string_view bytes);
};

constexpr Decoder decoders[]{
    {"PNG", [](std::string_view bytes) { return bytes.starts_with("\x89PNG"); }, codec::decode_png},
    {"JPEG", [](std::string_view bytes) { return bytes.starts_with("\xFF\xD8"); }, codec::decode_jpeg},
    {"EXR", [](std::string_view bytes) { return bytes.starts_with("v/1\x01"); }, codec::decode_exr},
    {"HDR", [](std::string_view bytes) { return bytes.starts_with("#?R"); }, codec::decode_with_stb},
    {"BMP", [](std::string_view bytes) { return bytes.starts_with("BM"); }, codec::decode_bmp},
    {"TGA", is_tga, codec::decode_with_stb},
};

struct Encoder {
    std::string_view extension;
    std::string (*encode)(const Image& image);
    /// What the file stores for each SampleType, in that enum's order.
    std::array<SampleType, 4> stores;
};

using enum SampleType;
constexpr Encoder encoders[]{
    {".png", codec::encode_png, {uint8, uint16, uint8, uint8}},
    {".jpg", codec::encode_jpeg, {uint8, uint8, uint8, uint8}},
    {".jpeg", codec::encode_jpeg, {uint8, uint8, uint8, uint8}},
    {".exr", codec::encode_exr, {float16, float32, float16, float32}},
    {".hdr", codec::encode_hdr, {float32, float32, float32, float32}},
};

const Encoder* find_encoder(const fs::path& file) {
    const auto* found = std::ranges::find(encoders, ascii_lower(file.extension().string()), &Encoder::extension);
    return found == std::end(encoders) ? nullptr : found;
}

const Decoder* find_decoder(std::string_view bytes) {
    const auto* found = std::ranges::find_if(decoders, [&](const Decoder& one) { return one.recognises(bytes); });
    return found == std::end(decoders) ? nullptr : found;
}

}  // namespace

std::string encode_image(const Image& image, const fs::path& file, const SaveOptions&) {
    const Encoder* encoder = find_encoder(file);
    if (!encoder) {
        throw Failure(code::unknown_file_type, {}, fmt::format("cannot tell the image type of '{}'", file.string()),
                      "end its name with .png, .jpg, .exr or .hdr");
    }
    try {
        const Extent size = codec::checked_size(image.size.width, image.size.height);
        if (image.pixels.size() != image.row_bytes() * size.height)
            throw codec::Error("its pixels do not match its size");
        const SampleType stored = encoder->stores.at(static_cast<std::size_t>(image.type));
        if (stored == image.type && !image.linear) return encoder->encode(image);
        return encoder->encode(convert_image(image, stored));
    } catch (const codec::Error& error) {
        throw Failure(code::bad_image, {}, fmt::format("cannot save the image '{}': {}", file.string(), error.what()));
    }
}

Image decode_image(std::string_view bytes, const fs::path& name) {
    const auto* decoder = find_decoder(bytes);
    if (bytes.empty()) throw Failure(code::bad_image, {}, fmt::format("the image '{}' is empty", name.string()));
    if (!decoder) {
        throw Failure(code::unknown_file_type, {}, fmt::format("'{}' is not an image of a known type", name.string()),
                      "images can be PNG, JPEG, EXR, HDR, BMP or TGA; give a video with --input");
    }
    try {
        return decoder->decode(bytes);
    } catch (const codec::Error& error) {
        throw Failure(dynamic_cast<const codec::TooLarge*>(&error) ? code::limit : code::bad_image, {},
                      fmt::format("cannot read the {} image '{}': {}", decoder->name, name.string(), error.what()));
    }
}

Image read_image(const fs::path& file) { return decode_image(FileReader().bytes(file), file); }

Result<Image> load_image(const fs::path& file) {
    return guarded([&](Diagnostics&) { return read_image(file); });
}

Status save_image(const Image& image, const fs::path& file, const SaveOptions& options) {
    return guarded([&](Diagnostics&) {
        // Encoding comes first, so that an interrupted program has next to no time to leave a temporary file in.
        const std::string bytes = encode_image(image, file, options);
        OutputFile output(file);
        output.write(bytes);
        output.commit();
    });
}

bool is_image(const fs::path& file) {
    std::array<char, 32> start{};
    std::ifstream stream(file, std::ios::binary);
    stream.read(start.data(), start.size());
    return find_decoder({start.data(), static_cast<std::size_t>(stream.gcount())}) != nullptr;
}

bool can_save_image(const fs::path& file) { return find_encoder(file) != nullptr; }

}  // namespace weft
