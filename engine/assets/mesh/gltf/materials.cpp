#include "assets/mesh/gltf/materials.h"

#include <algorithm>
#include <cmath>

#include "assets/codes.h"
#include "assets/image/image_file.h"
#include "assets/mesh/material_map.h"

namespace weft::gltf {
namespace {

constexpr const char* specular_glossiness = "KHR_materials_pbrSpecularGlossiness";

/// Returns a number of an extension, or one in a list of its numbers.
float extension_number(const tinygltf::ExtensionMap& extensions, const std::string& extension, const std::string& key,
                       float fallback, int index = 0) {
    const auto found = extensions.find(extension);
    if (found == extensions.end() || !found->second.Has(key)) return fallback;
    const tinygltf::Value& member = found->second.Get(key);
    const tinygltf::Value& value = member.IsArray() ? member.Get(index) : member;
    return value.IsNumber() ? static_cast<float>(value.GetNumberAsDouble()) : fallback;
}

template <class TextureInfo>
TextureMapping mapping_of(const TextureInfo& texture) {
    const auto number = [&](const std::string& key, float fallback, int index = 0) {
        return extension_number(texture.extensions, "KHR_texture_transform", key, fallback, index);
    };
    const float cosine = std::cos(number("rotation", 0));
    const float sine = std::sin(number("rotation", 0));
    return {static_cast<int>(std::clamp(number("texCoord", static_cast<float>(texture.texCoord)), 0.0F, 64.0F)),
            glm::mat3(glm::vec3(cosine, -sine, 0) * number("scale", 1, 0),
                      glm::vec3(sine, cosine, 0) * number("scale", 1, 1),
                      glm::vec3(number("offset", 0, 0), number("offset", 0, 1), 1))};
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
                      .base_color_map = map(surface.baseColorTexture.index),
                      .emissive_map = map(source.emissiveTexture.index),
                      .normal_map = map(source.normalTexture.index)};
    copy_factor(surface.baseColorFactor, material.base_color);
    copy_factor(source.emissiveFactor, material.emissive);
    if (const auto older = source.extensions.find(specular_glossiness); older != source.extensions.end()) {
        const auto number = [&](const std::string& key, int place = 0) {
            return extension_number(source.extensions, specular_glossiness, key, 1, place);
        };
        for (int i = 0; i < 4; ++i) material.base_color.at(i) = number("diffuseFactor", i);
        material.metallic = 0;
        material.roughness = 1 - number("glossinessFactor");
        if (older->second.Has("diffuseTexture") && older->second.Get("diffuseTexture").Has("index"))
            material.base_color_map = map(older->second.Get("diffuseTexture").Get("index").GetNumberAsInt());
    }
    const float strength =
        extension_number(source.extensions, "KHR_materials_emissive_strength", "emissiveStrength", 1);
    for (float& channel : material.emissive) channel *= strength;
    return material;
}

TextureMapping Materials::mapping(int index) const {
    if (index == -1) return {};
    const tinygltf::Material& source = document_.item(document_.model().materials, index, "material");
    const tinygltf::TextureInfo& base_color = source.pbrMetallicRoughness.baseColorTexture;
    if (base_color.index >= 0) return mapping_of(base_color);
    return source.normalTexture.index >= 0 ? mapping_of(source.normalTexture) : mapping_of(source.emissiveTexture);
}

std::shared_ptr<const Image> Materials::map(int texture) {
    if (texture == -1) return nullptr;
    const int image = document_.item(document_.model().textures, texture, "texture").source;
    const auto [entry, is_new] = images_.try_emplace(image);
    if (is_new) entry->second = load_map([&] { return decode(image); }, {}, warnings_);
    return entry->second;
}

Image Materials::decode(int image) const {
    const std::string file = document_.path().string();
    if (image == -1) {
        throw Failure(code::unknown_file_type, {}, fmt::format("a texture of '{}' has no PNG or JPEG image", file));
    }
    const tinygltf::Image& source = document_.item(document_.model().images, image, "image");
    const std::string name = source.uri.empty() ? fmt::format("{}#/images/{}", file, image)
                                                : (document_.path().parent_path() / source.uri).string();
    const auto bytes = source.bufferView >= 0 ? document_.view_bytes(source.bufferView) : std::span(source.image);
    if (bytes.empty()) throw Failure(code::unreadable_file, {}, fmt::format("cannot read '{:.300}'", name));
    return decode_image({reinterpret_cast<const char*>(bytes.data()), bytes.size()}, name);
}

}  // namespace weft::gltf
