#include "assets/texture/stored_texture.h"

#include <algorithm>
#include <bit>
#include <vector>

#include <fmt/core.h>

#include "assets/codes.h"
#include "assets/image/pixels.h"
#include "base/limits.h"

namespace weft {
namespace {

/// As in other types of file, floats are linear light. Signed fractions, such as normals, are no colours at all.
void describe_colors(const StoredTexture& texture, Image& image) {
    image.color.data = texture.format.is_signed_fraction();
    image.linear = !image.color.data && (image.type == SampleType::float16 || image.type == SampleType::float32);
    if (texture.premultiplied) image.color.alpha = Alpha::premultiplied;
}

void require_like_first_layer(const CubeFace& layer, const Image& first) {
    const Image& image = layer.image;
    if (image.size != first.size) {
        throw Failure(code::bad_image, layer.named_at,
                      fmt::format("this layer is {}x{}, but the first is {}x{}", image.size.width, image.size.height,
                                  first.size.width, first.size.height),
                      "all the layers of an array have one size");
    }
    if (image.linear != first.linear) {
        throw Failure(code::bad_image, layer.named_at, "only some of the layers hold linear light",
                      "save them all as EXR or HDR, or none of them");
    }
}

}  // namespace

void StoredTexture::set_counts(std::int64_t width, std::int64_t height, std::int64_t layer_count,
                               std::int64_t level_count) {
    size = codec::checked_size(width, height);
    if (is_cube() && width != height) throw codec::Error(fmt::format("its faces are {}x{}, not square", width, height));
    if (layer_count > limits::layers) {
        throw codec::TooLarge(
            fmt::format("it has {} layers, faces or slices, past the limit of {}", layer_count, limits::layers));
    }
    layers = static_cast<int>(layer_count);
    const auto longest = static_cast<unsigned>(std::max({size.width, size.height, kind == Kind::volume ? layers : 1}));
    if (const auto most = static_cast<int>(std::bit_width(longest)); level_count > most)
        throw codec::Error(fmt::format("it claims {} levels, but its size allows {}", level_count, most));
    levels = std::max(static_cast<int>(level_count), 1);
    if (const std::uint64_t held = size.area() * layers * 4 * sample_bytes(format.sample_type());
        held > limits::texture_bytes) {
        throw codec::TooLarge(
            fmt::format("it decodes to {} MiB, past the limit of {} MiB", held >> 20, limits::texture_bytes >> 20));
    }
}

void StoredTexture::allocate() { bytes = std::make_unique_for_overwrite<char[]>(level_offset(levels)); }

Extent StoredTexture::size_at(int level) const {
    return {std::max(size.width >> level, 1), std::max(size.height >> level, 1)};
}

int StoredTexture::layers_at(int level) const { return kind == Kind::volume ? std::max(layers >> level, 1) : layers; }

std::size_t StoredTexture::level_offset(int level) const {
    std::size_t offset = 0;
    for (int larger = 0; larger < level; ++larger) offset += level_bytes(larger);
    return offset;
}

std::span<char> StoredTexture::part(int level, int layer) const {
    const std::size_t length = format.image_bytes(size_at(level));
    return {bytes.get() + level_offset(level) + layer * length, length};
}

Image StoredTexture::arranged(Image decoded) const {
    if (flip) flip_rows(decoded);
    if (swizzle == "rgba") return decoded;
    std::vector<glm::vec4> row(decoded.size.width);
    for (int y = 0; y < decoded.size.height; ++y) {
        read_row(decoded, y, row);
        for (glm::vec4& color : row) {
            const std::array<float, 6> sources{color.r, color.g, color.b, color.a, 0, 1};
            for (int i = 0; i < 4; ++i) color[i] = sources.at(std::string_view("rgba01").find(swizzle[i]));
        }
        write_row(decoded, y, row);
    }
    return decoded;
}

Image StoredTexture::unpack(int level, int layer) const {
    const std::span<char> texels = part(level, layer);
    return arranged(unpack_texels(format, {texels.data(), texels.size()}, size_at(level)));
}

Image first_picture(const StoredTexture& texture) {
    if (texture.format.has_blocks())
        throw codec::Unsupported("it is block-compressed, so it can only be a graph's texture, by itself");
    Image image = texture.unpack(0, 0);
    // A face or a slice is stored from its top row, and is uploaded that way.
    if (texture.is_cube() || texture.kind == StoredTexture::Kind::volume) flip_rows(image);
    describe_colors(texture, image);
    return image;
}

Image as_image(StoredTexture texture) {
    if (texture.kind == StoredTexture::Kind::flat && texture.levels == 1 && !texture.format.has_blocks())
        return first_picture(texture);
    Image image{texture.size, texture.format.sample_type()};
    describe_colors(texture, image);
    image.stored = std::make_shared<const StoredTexture>(std::move(texture));
    return image;
}

Image stack_layers(std::span<const CubeFace> layers) {
    const Image& first = layers.front().image;
    SampleType type = first.type;
    for (const CubeFace& layer : layers) {
        require_like_first_layer(layer, first);
        type = std::max(type, layer.image.type);
    }
    StoredTexture array{format_of(type), StoredTexture::Kind::array, first.size, static_cast<int>(layers.size())};
    array.allocate();
    for (int i = 0; i < array.layers; ++i) {
        const Image layer = convert_image(layers[i].image, type);
        std::memcpy(array.part(0, i).data(), layer.pixels.data(), layer.pixels.size());
    }
    Image image = as_image(std::move(array));
    image.linear = first.linear;
    image.color.space = first.color.space;
    return image;
}

}  // namespace weft
