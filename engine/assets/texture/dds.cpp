// Reads DirectDraw Surface files, with the header of Direct3D 9 and the one that Direct3D 10 adds to it.

#include <algorithm>
#include <bit>
#include <map>

#include <fmt/core.h>

#include "assets/texture/stored_texture.h"

namespace weft {
namespace {

struct DdsPixelFormat {
    std::uint32_t size, flags, four_cc, bits;
    std::array<std::uint32_t, 4> masks;
};

struct DdsHeader {
    std::uint32_t magic, size, flags, height, width, pitch, depth, levels;
    std::array<std::uint32_t, 11> reserved;
    DdsPixelFormat pixel_format;
    std::uint32_t caps, caps2;
    std::array<std::uint32_t, 3> unused;
};

struct DdsExtension {
    std::uint32_t format, dimension, flags, array_size, alpha_mode;
};

constexpr std::uint32_t has_alpha_mask = 0x1, is_alpha_only = 0x2, has_four_cc = 0x4, has_rgb_masks = 0x40,
                        is_luminance = 0x20000, is_bump_map = 0x80000;
constexpr std::uint32_t caps_cube = 0x200, caps_all_faces = 0xFC00, caps_volume = 0x200000;
constexpr std::uint32_t extension_volume = 4, extension_cube = 0x4, extension_premultiplied = 2;

constexpr std::uint32_t four_cc(std::string_view code) {
    return code[0] | code[1] << 8 | code[2] << 16 | code[3] << 24;
}

/// Returns the DXGI format for the code of an older header, which is four letters or the number of a D3DFORMAT.
std::uint32_t dxgi_format_of(std::uint32_t code) {
    static const std::map<std::uint32_t, std::uint32_t> formats{{four_cc("DXT1"), 71},
                                                                {four_cc("DXT2"), 74},
                                                                {four_cc("DXT3"), 74},
                                                                {four_cc("DXT4"), 77},
                                                                {four_cc("DXT5"), 77},
                                                                {four_cc("ATI1"), 80},
                                                                {four_cc("BC4U"), 80},
                                                                {four_cc("BC4S"), 81},
                                                                {four_cc("ATI2"), 83},
                                                                {four_cc("BC5U"), 83},
                                                                {four_cc("BC5S"), 84},
                                                                {36, 11},
                                                                {110, 13},
                                                                {111, 54},
                                                                {112, 34},
                                                                {113, 10},
                                                                {114, 41},
                                                                {115, 16},
                                                                {116, 2}};
    const auto found = formats.find(code);
    return found == formats.end() ? 0 : found->second;
}

std::optional<TexelFormat> masked_format(const DdsPixelFormat& stored) {
    if ((stored.flags & (has_rgb_masks | is_luminance | is_alpha_only | is_bump_map)) == 0) return std::nullopt;
    if (stored.bits == 0 || stored.bits > 32 || stored.bits % 8 != 0) return std::nullopt;
    std::array<std::uint32_t, 4> masks = stored.masks;
    if ((stored.flags & (has_alpha_mask | is_alpha_only | is_bump_map)) == 0) masks[3] = 0;
    if ((stored.flags & is_alpha_only) != 0) masks = {0, 0, 0, masks[3]};
    if ((stored.flags & is_luminance) != 0) {
        // Programs disagree about the mask of a lone luminance, which can only be the whole pixel.
        if (masks[3] == 0) masks[0] = ~0U >> (32 - stored.bits);
        masks[1] = masks[2] = masks[0];
    }
    // D3DX wrote the masks of 10-bit red and blue the wrong way round, and other programs have followed it.
    if (masks[1] == 0xFFC00) std::swap(masks[0], masks[2]);
    const bool is_signed = (stored.flags & is_bump_map) != 0;
    TexelFormat format{is_signed ? TexelCoding::snorm : TexelCoding::unorm, static_cast<int>(stored.bits / 8)};
    for (int i = 0; i < 4; ++i) {
        if (masks[i] == 0) continue;
        const int end = static_cast<int>(std::bit_width(masks[i]));
        const int offset = std::countr_zero(masks[i]);
        if (end > 8 * format.bytes || std::popcount(masks[i]) != end - offset || (is_signed && end - offset < 2))
            throw codec::Error("its channels' masks do not fit its pixels");
        format.channels[i] = {offset, end - offset};
    }
    return format;
}

TexelFormat dds_format(const DdsPixelFormat& stored, const std::optional<DdsExtension>& extension) {
    const bool has_code = (stored.flags & has_four_cc) != 0;
    const auto format = has_code ? from_dxgi_format(extension ? extension->format : dxgi_format_of(stored.four_cc))
                                 : masked_format(stored);
    if (format) return *format;
    throw codec::Unsupported(
        fmt::format("Weft does not read {}; save it as 8 or 16 bits, floats, or BC1 to BC7",
                    extension ? fmt::format("DXGI format {}", extension->format) : "its pixel format"));
}

StoredTexture::Kind dds_kind(const DdsHeader& header, const std::optional<DdsExtension>& extension) {
    using enum StoredTexture::Kind;
    if (extension) {
        const bool is_array = extension->array_size > 1;
        if (extension->dimension == extension_volume && is_array) throw codec::Error("it claims an array of volumes");
        if (extension->dimension == extension_volume) return volume;
        if ((extension->flags & extension_cube) != 0) return is_array ? cube_array : cube;
        return is_array ? array : flat;
    }
    if ((header.caps2 & caps_cube) == 0) return (header.caps2 & caps_volume) != 0 ? volume : flat;
    if ((header.caps2 & caps_all_faces) != caps_all_faces) throw codec::Error("it is a cube map that lacks some faces");
    return cube;
}

}  // namespace

bool is_dds(std::string_view bytes) { return bytes.starts_with("DDS |"); }

StoredTexture read_dds(std::string_view bytes) {
    const auto header = header_field<DdsHeader>(bytes, 0);
    const std::uint32_t code = (header.pixel_format.flags & has_four_cc) != 0 ? header.pixel_format.four_cc : 0;
    std::optional<DdsExtension> extension;
    if (code == four_cc("DX10")) extension = header_field<DdsExtension>(bytes, sizeof header);
    bytes.remove_prefix(sizeof header + (extension ? sizeof(DdsExtension) : 0));

    StoredTexture texture{dds_format(header.pixel_format, extension), dds_kind(header, extension)};
    const bool is_volume = texture.kind == StoredTexture::Kind::volume;
    const std::int64_t count = std::max(is_volume ? header.depth : extension ? extension->array_size : 1, 1U);
    texture.set_counts(header.width, header.height, count * (texture.is_cube() ? cube_faces : 1), header.levels);
    texture.flip = !texture.is_cube() && !is_volume;
    texture.premultiplied = code == four_cc("DXT2") || code == four_cc("DXT4") ||
                            (extension && (extension->alpha_mode & 7) == extension_premultiplied);
    if (bytes.size() < texture.level_offset(texture.levels)) throw codec::Truncated();

    texture.allocate();
    if (is_volume) {
        std::copy_n(bytes.data(), texture.level_offset(texture.levels), texture.bytes.get());
        return texture;
    }
    // The file has all the levels of one layer before the next layer.
    for (int layer = 0; layer < texture.layers; ++layer) {
        for (int level = 0; level < texture.levels; ++level) {
            const std::span<char> part = texture.part(level, layer);
            bytes.remove_prefix(bytes.copy(part.data(), part.size()));
        }
    }
    return texture;
}

}  // namespace weft
