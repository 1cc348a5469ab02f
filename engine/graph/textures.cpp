#include "graph/textures.h"

#include <fmt/format.h>

#include "assets/color/convert.h"
#include "assets/image/cube_map.h"
#include "assets/image/image_file.h"
#include "assets/image/pixels.h"
#include "base/limits.h"

namespace weft {
namespace {

TextureContents holding(const Texture& texture, std::shared_ptr<const Image> image, ImageShape shape) {
    if (!image) return {};
    const ImageLayout layout = texture_layout(*image, texture_format(image->type, texture.srgb), shape);
    return {layout, std::move(image), true};
}

ImageShape shape_of(const Texture& texture) { return texture.cube ? ImageShape::cube : ImageShape::flat; }

std::shared_ptr<const Image> arranged(const Texture& texture, std::shared_ptr<const Image> image) {
    if (texture.flip) image = upside_down(*image);
    return texture.cube ? std::make_shared<const Image>(cube_from_panorama(*image)) : image;
}

std::shared_ptr<const Image> load_faces(const Texture& texture, Resources& resources, Diagnostics& diagnostics) {
    std::string key = "faces " + texture.layer;
    for (const NamedFile& face : texture.faces) key += '\0' + face.path.string();
    return resources.get<Image>(key, texture.faces.front().at, diagnostics, [&](FileReader& files, Diagnostics& own) {
        std::vector<CubeFace> decoded;
        for (const auto& [path, at] : texture.faces) {
            try {
                decoded.push_back({decode_image(files.bytes(path), path, texture.layer), at});
            } catch (const Failure& failure) {
                own.add(failure.diagnostic(), at);
            }
        }
        return own.has_errors() ? nullptr : std::make_shared<Image>(stack_faces(decoded));
    });
}

}  // namespace

TextureContents contents_from(const Texture& texture, std::shared_ptr<const Image> image) {
    return holding(texture, arranged(texture, std::move(image)), shape_of(texture));
}

TextureContents load_contents(const Texture& texture, const std::filesystem::path& file, const Location& named_at,
                              Resources& resources, Diagnostics& diagnostics) {
    if (!is_lut_file(file)) {
        const std::string key =
            fmt::format("image {} {} {}", texture.flip, texture.cube, texture.layer + '\0' + file.string());
        const auto load = [&](FileReader& files, Diagnostics&) {
            return arranged(texture, std::make_shared<Image>(decode_image(files.bytes(file), file, texture.layer)));
        };
        return holding(texture, resources.get<Image>(key, named_at, diagnostics, load), shape_of(texture));
    }
    const auto lut =
        resources.get<Lut>("lut " + file.string(), named_at, diagnostics, [&](FileReader& files, Diagnostics&) {
            return std::make_shared<Lut>(read_lut(files.text(file, limits::data_bytes)));
        });
    if (!lut) return {};
    TextureContents contents = holding(texture, {lut, &lut->texels}, ImageShape::volume);
    contents.lut = lut->domains;
    return contents;
}

TextureContents load_contents(const Texture& texture, Resources& resources, Diagnostics& diagnostics) {
    if (texture.file) return load_contents(texture, *texture.file, texture.place("file"), resources, diagnostics);
    return texture.faces.empty() ? TextureContents{}
                                 : holding(texture, load_faces(texture, resources, diagnostics), ImageShape::cube);
}

TextureContents load_for_use(const Texture& texture, bool is_first, Resources& resources, Diagnostics& diagnostics) {
    TextureContents contents = load_contents(texture, resources, diagnostics);
    const auto stored = contents.image;
    if (!stored || texture.data || !(is_first || texture.srgb) || contents.layout.shape == ImageShape::volume)
        return contents;
    const ImageEncoding srgb{stored->type, stored->linear};
    if (!needs_conversion(*stored, srgb)) return contents;
    const auto convert = [&](FileReader&, Diagnostics&) {
        return std::make_shared<Image>(convert_image(*stored, srgb));
    };
    contents.image =
        resources.get<Image>(fmt::format("srgb {}", fmt::ptr(stored.get())), texture.at, diagnostics, convert, stored);
    return contents;
}

}  // namespace weft
