#include "graph/textures.h"

namespace weft {
namespace {

TextureContents holding(const Texture& texture, std::shared_ptr<const Image> image, ImageShape shape) {
    if (!image) return {};
    const ImageLayout layout = texture_layout(*image, texture_format(image->type, texture.srgb), shape);
    return {layout, std::move(image), true};
}

ImageShape shape_of(const Texture& texture) { return texture.cube ? ImageShape::cube : ImageShape::flat; }

}  // namespace

TextureContents contents_from(const Texture& texture, std::shared_ptr<const Image> image) {
    return holding(texture, Resources::Conversion{texture.flip, texture.cube}.apply(std::move(image)),
                   shape_of(texture));
}

TextureContents load_contents(const Texture& texture, const std::filesystem::path& file, const Location& named_at,
                              Resources& resources, Diagnostics& diagnostics) {
    if (!is_lut_file(file)) {
        return holding(texture, resources.image(file, {texture.flip, texture.cube}, named_at, diagnostics),
                       shape_of(texture));
    }
    const auto lut = resources.lut(file, named_at, diagnostics);
    if (!lut) return {};
    TextureContents contents = holding(texture, {lut, &lut->texels}, ImageShape::volume);
    contents.lut = lut->domains;
    return contents;
}

TextureContents load_contents(const Texture& texture, Resources& resources, Diagnostics& diagnostics) {
    if (texture.file) return load_contents(texture, *texture.file, texture.place("file"), resources, diagnostics);
    return texture.faces.empty() ? TextureContents{}
                                 : holding(texture, resources.faces(texture.faces, diagnostics), ImageShape::cube);
}

}  // namespace weft
