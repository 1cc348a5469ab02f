#include "assets/mesh/gltf/materials.h"

#include <algorithm>
#include <cmath>

#include "assets/codes.h"
#include "assets/image/image_file.h"
#include "assets/image/pixels.h"
#include "assets/mesh/material_map.h"

namespace weft::gltf {
namespace {

/// Returns a number of an extension, or one in a list of its numbers.
float extension_number(const tinygltf::Value& extension, const std::string& key, float fallback, int index = 0) {
    const tinygltf::Value& value = member(extension, key);
    return static_cast<float>(number_or(value.IsArray() ? value.Get(index) : value, fallback));
}

MapPlacement placement_of(int set, const tinygltf::Value& transform) {
    const auto number = [&](const std::string& key, float fallback, int index = 0) {
        return extension_number(transform, key, fallback, index);
    };
    const float cosine = std::cos(number("rotation", 0));
    const float sine = std::sin(number("rotation", 0));
    const float across = number("scale", 1, 0);
    const float down = number("scale", 1, 1);
    // This is the extension's matrix between two flips of v, since glTF's v runs down from the top and Weft's runs up.
    return {static_cast<int>(std::clamp(number("texCoord", static_cast<float>(set)), 0.0F, 64.0F)),
            {cosine * across, sine * across, -sine * down, cosine * down, sine * down + number("offset", 0, 0),
             1 - cosine * down - number("offset", 0, 1)}};
}

void read_sampler(const tinygltf::Sampler& sampler, TextureMap& map) {
    const auto wrap = [](int mode) {
        if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return MapWrap::clamp;
        return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? MapWrap::mirror : MapWrap::repeat;
    };
    map.wrap = {wrap(sampler.wrapS), wrap(sampler.wrapT)};
    map.nearest = sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST;
    map.mipmaps =
        sampler.minFilter != TINYGLTF_TEXTURE_FILTER_NEAREST && sampler.minFilter != TINYGLTF_TEXTURE_FILTER_LINEAR;
}

template <std::size_t size>
void copy_factor(const std::vector<double>& factor, std::array<float, size>& to) {
    if (factor.size() == size) std::ranges::copy(factor, to.begin());
}

}  // namespace

Material Materials::material(int index) {
    if (index == -1) return {};
    const tinygltf::Material& source = document_.item(document_.model().materials, index, "material");
    const tinygltf::PbrMetallicRoughness& surface = source.pbrMetallicRoughness;
    Material material{.name = source.name,
                      .metallic = static_cast<float>(surface.metallicFactor),
                      .roughness = static_cast<float>(surface.roughnessFactor),
                      .normal_scale = static_cast<float>(source.normalTexture.scale),
                      .occlusion_strength = static_cast<float>(source.occlusionTexture.strength),
                      .double_sided = source.doubleSided,
                      .unlit = source.extensions.contains("KHR_materials_unlit")};
    copy_factor(surface.baseColorFactor, material.base_color);
    copy_factor(source.emissiveFactor, material.emissive);
    const float strength =
        extension_number(extension_of(source, "KHR_materials_emissive_strength"), "emissiveStrength", 1);
    for (float& channel : material.emissive) channel *= strength;

    const auto read_map = [&](MaterialMap which, const auto& texture) {
        material.map(which) = map(texture.index, texture.texCoord, extension_of(texture, "KHR_texture_transform"));
    };
    read_map(MaterialMap::base_color, surface.baseColorTexture);
    read_map(MaterialMap::normal, source.normalTexture);
    read_map(MaterialMap::emissive, source.emissiveTexture);
    read_map(MaterialMap::metallic_roughness, surface.metallicRoughnessTexture);
    read_map(MaterialMap::occlusion, source.occlusionTexture);
    if (const auto& older = extension_of(source, "KHR_materials_pbrSpecularGlossiness"); older.IsObject())
        read_specular_glossiness(older, material);

    if (source.alphaMode == "MASK") {
        material.alpha_mode = AlphaMode::masked;
        material.alpha_cutoff = static_cast<float>(source.alphaCutoff);
    } else if (source.alphaMode == "BLEND") {
        material.alpha_mode = AlphaMode::blended;
    } else {
        ignore_alpha(material);
    }
    return material;
}

void Materials::read_specular_glossiness(const tinygltf::Value& extension, Material& material) {
    for (int i = 0; i < 4; ++i) material.base_color.at(i) = extension_number(extension, "diffuseFactor", 1, i);
    material.metallic = 0;
    material.roughness = 1 - extension_number(extension, "glossinessFactor", 1);
    material.map(MaterialMap::metallic_roughness) = {};
    const tinygltf::Value& diffuse = member(extension, "diffuseTexture");
    if (!diffuse.IsObject()) return;
    material.map(MaterialMap::base_color) = map(index_in(diffuse, "index"), index_in(diffuse, "texCoord"),
                                                member(member(diffuse, "extensions"), "KHR_texture_transform"));
}

/// glTF has an opaque material's alpha ignored. Setting it to 1 here spares every shader from asking for the mode.
void Materials::ignore_alpha(Material& material) {
    material.base_color[3] = 1;
    std::shared_ptr<const Image>& image = material.map(MaterialMap::base_color).image;
    if (!image) return;
    std::shared_ptr<const Image>& opaque = opaque_images_[image.get()];
    if (!opaque) {
        Image copy = *image;
        make_opaque(copy);
        opaque = copy.pixels == image->pixels ? image : std::make_shared<const Image>(std::move(copy));
    }
    image = opaque;
}

TextureMap Materials::map(int texture, int set, const tinygltf::Value& transform) {
    if (texture == -1) return {};
    const tinygltf::Texture& source = document_.item(document_.model().textures, texture, "texture");
    int image = index_in(extension_of(source, "EXT_texture_webp"), "source");
    if (image == -1) image = source.source;
    if (image == -1) image = index_in(extension_of(source, "EXT_texture_avif"), "source");
    const auto [entry, is_new] = images_.try_emplace(image);
    if (is_new) entry->second = load_map([&] { return decode(image); }, {}, warnings_);
    TextureMap map{entry->second, placement_of(set, transform)};
    if (source.sampler != -1) read_sampler(document_.item(document_.model().samplers, source.sampler, "sampler"), map);
    return map;
}

Image Materials::decode(int image) const {
    const std::string file = document_.path().string();
    if (image == -1) {
        throw Failure(code::unknown_file_type, {},
                      fmt::format("a texture of '{}' has no PNG, JPEG, WebP or AVIF image", file),
                      "export it without KTX2 or Basis compression");
    }
    const tinygltf::Image& source = document_.item(document_.model().images, image, "image");
    const std::string name = source.uri.empty() ? fmt::format("{}#/images/{}", file, image)
                                                : (document_.path().parent_path() / source.uri).string();
    const auto bytes = source.bufferView >= 0 ? document_.view_bytes(source.bufferView) : std::span(source.image);
    if (bytes.empty()) throw Failure(code::unreadable_file, {}, fmt::format("cannot read '{:.300}'", name));
    return decode_image({reinterpret_cast<const char*>(bytes.data()), bytes.size()}, name);
}

}  // namespace weft::gltf
