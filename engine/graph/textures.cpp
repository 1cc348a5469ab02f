#include "graph/textures.h"

#include "assets/image/cube_map.h"
#include "assets/image/flip.h"

namespace weft {
namespace {

TextureContents holding(const Texture& texture, std::shared_ptr<const Image> image, ImageShape shape) {
    if (!image) return {};
    const ImageLayout layout = texture_layout(*image, texture_format(image->type, texture.srgb), shape);
    return {layout, std::move(image), true};
}

}  // namespace

TextureContents contents_from(const Texture& texture, std::shared_ptr<const Image> image) {
    if (texture.flip) image = upside_down(*image);
    if (texture.cube) return holding(texture, std::make_shared<Image>(cube_from_panorama(*image)), ImageShape::cube);
    return holding(texture, std::move(image), ImageShape::flat);
}

TextureContents load_contents(const Texture& texture, const std::filesystem::path& file, const Location& named_at,
                              Resources& resources, Diagnostics& diagnostics) {
    if (!is_lut_file(file)) {
        if (texture.cube && !texture.flip)
            return holding(texture, resources.panorama(file, named_at, diagnostics), ImageShape::cube);
        const auto image = resources.image(file, named_at, diagnostics);
        return image ? contents_from(texture, image) : TextureContents{};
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
