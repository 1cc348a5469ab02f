// Reads the container of the KTX 2.0 specification, from Khronos.

#include <algorithm>
#include <vector>

#include <fmt/core.h>
#include <libdeflate.h>
#include <zstd.h>

#include "assets/texture/stored_texture.h"

namespace weft {
namespace {

enum class Supercompression : std::uint32_t { none, basis_lz, zstandard, zlib };

struct Ktx2Header {
    std::uint32_t format, type_size, width, height, depth, layers, faces, levels;
    Supercompression supercompression;
    std::uint32_t descriptor_offset, descriptor_length, metadata_offset, metadata_length;
};
constexpr std::size_t ktx2_header_offset = 12;

struct Ktx2Level {
    std::uint64_t offset, length, inflated_length;
};
constexpr std::size_t ktx2_index_offset = 80;

std::string_view section(std::string_view bytes, std::uint64_t offset, std::uint64_t length) {
    if (offset > bytes.size() || length > bytes.size() - offset) throw codec::Truncated();
    return bytes.substr(offset, length);
}

TexelFormat ktx2_format(const Ktx2Header& header) {
    if (const auto format = from_vulkan_format(header.format)) return *format;
    if (header.format == 0) {
        throw codec::Unsupported(
            "it has Basis Universal compression (ETC1S or UASTC), which Weft does not read; "
            "convert it with 'ktx transcode --target bc7'");
    }
    const bool is_mobile = (header.format >= 147 && header.format <= 184) || header.format / 1000 == 1'000'066;
    throw codec::Unsupported(fmt::format("Weft does not read {}; save it as 8 or 16 bits, floats, or BC1 to BC7",
                                         is_mobile ? "ETC2, EAC or ASTC" : fmt::format("VkFormat {}", header.format)));
}

StoredTexture::Kind ktx2_kind(const Ktx2Header& header) {
    using enum StoredTexture::Kind;
    if (header.faces != 1 && header.faces != cube_faces)
        throw codec::Error(fmt::format("it claims {} faces, not 1 or 6", header.faces));
    // A layer count of 0 means no array, but some programs write 1 for a lone cube map or volume.
    if (header.depth > 0 && (header.layers > 1 || header.faces > 1))
        throw codec::Unsupported("it is a volume with layers or faces, which OpenGL does not have");
    if (header.faces > 1) return header.layers > 1 ? cube_array : cube;
    return header.depth > 0 ? volume : header.layers > 0 ? array : flat;
}

/// Each entry is a length, and then a key and a value that each end with a zero, padded to four bytes.
void apply_metadata(std::string_view entries, StoredTexture& texture) {
    for (std::size_t at = 0; at + 4 <= entries.size();) {
        const std::string_view entry = section(entries, at + 4, header_field(entries, at));
        at += 4 + (entry.size() + 3) / 4 * 4;
        const std::string_view key = entry.substr(0, entry.find('\0'));
        std::string_view value = entry.substr(std::min(key.size() + 1, entry.size()));
        value = value.substr(0, value.find('\0'));
        if (key == "KTXorientation" && value.find('u') != std::string_view::npos) texture.flip = false;
        if (key != "KTXswizzle") continue;
        if (value.size() != 4 || value.find_first_not_of("rgba01") != std::string_view::npos)
            throw codec::Error("its KTXswizzle is not four of r, g, b, a, 0 and 1");
        texture.swizzle = value;
    }
}

/// Returns whether the data filled the level exactly.
bool inflate_level(Supercompression scheme, std::string_view data, char* level, std::size_t length) {
    if (scheme == Supercompression::zstandard)
        return ZSTD_decompress(level, length, data.data(), data.size()) == length;
    if (scheme == Supercompression::zlib) {
        const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> inflater(
            libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
        return inflater && libdeflate_zlib_decompress(inflater.get(), data.data(), data.size(), level, length,
                                                      nullptr) == LIBDEFLATE_SUCCESS;
    }
    if (data.size() == length) std::ranges::copy(data, level);
    return data.size() == length;
}

}  // namespace

bool is_ktx2(std::string_view bytes) { return bytes.starts_with("\xABKTX 20\xBB\r\n\x1A\n"); }

StoredTexture read_ktx2(std::string_view bytes) {
    const auto header = header_field<Ktx2Header>(bytes, ktx2_header_offset);
    StoredTexture texture{ktx2_format(header), ktx2_kind(header)};
    if (header.supercompression == Supercompression::basis_lz || header.supercompression > Supercompression::zlib)
        throw codec::Unsupported("its supercompression is not Zstandard or zlib");
    const std::int64_t images = std::int64_t{std::max({header.layers, header.depth, 1U})} * header.faces;
    texture.set_counts(header.width, std::max(header.height, 1U), images, header.levels);
    texture.flip = !texture.is_cube() && texture.kind != StoredTexture::Kind::volume;
    apply_metadata(section(bytes, header.metadata_offset, header.metadata_length), texture);
    constexpr std::size_t flags_offset = 15;
    const std::string_view descriptor = section(bytes, header.descriptor_offset, header.descriptor_length);
    texture.premultiplied = descriptor.size() > flags_offset && (descriptor[flags_offset] & 1) != 0;

    std::vector<std::string_view> levels;
    for (int i = 0; i < texture.levels; ++i) {
        const auto level = header_field<Ktx2Level>(bytes, ktx2_index_offset + i * sizeof(Ktx2Level));
        levels.push_back(section(bytes, level.offset, level.length));
        const bool is_plain = header.supercompression == Supercompression::none;
        if (const std::uint64_t length = is_plain ? level.length : level.inflated_length;
            length != texture.level_bytes(i)) {
            throw codec::Error(fmt::format("its level {} has {} bytes, but its size and format need {}", i, length,
                                           texture.level_bytes(i)));
        }
    }
    texture.allocate();
    for (int i = 0; i < texture.levels; ++i) {
        if (!inflate_level(header.supercompression, levels[i], texture.part(i, 0).data(), texture.level_bytes(i)))
            throw codec::Error(fmt::format("its level {} is damaged", i));
    }
    return texture;
}

}  // namespace weft
