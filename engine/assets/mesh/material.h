#pragma once

#include <array>
#include <memory>
#include <string>
#include <string_view>

#include "weft/image.h"

namespace weft {

enum class MaterialMap { base_color, normal, emissive, metallic_roughness, occlusion };

struct MaterialMapInfo {
    MaterialMap map;
    std::string_view sampler;
    /// This names the attribute with the map's own coordinates. A part has it only where they are not `a_texcoord`.
    std::string_view texcoord;
    bool holds_color;
};

/// These are in the order of the enum, which is also the order in which maps get to decide `a_texcoord`.
inline constexpr std::array<MaterialMapInfo, 5> material_maps{{
    {MaterialMap::base_color, "u_baseColorMap", "a_baseColorTexcoord", true},
    {MaterialMap::normal, "u_normalMap", "a_normalTexcoord", false},
    {MaterialMap::emissive, "u_emissiveMap", "a_emissiveTexcoord", true},
    {MaterialMap::metallic_roughness, "u_metallicRoughnessMap", "a_metallicRoughnessTexcoord", false},
    {MaterialMap::occlusion, "u_occlusionMap", "a_occlusionTexcoord", false},
}};

constexpr const MaterialMapInfo& info(MaterialMap map) { return material_maps.at(static_cast<std::size_t>(map)); }

enum class MapWrap { repeat, clamp, mirror };

/// A MapPlacement says where a map lies on a mesh.
struct MapPlacement {
    int set = 0;  ///< This picks one of the mesh's sets of texture coordinates.
    /// These are the columns of the 3×2 matrix that is applied to that set.
    std::array<float, 6> transform{1, 0, 0, 1, 0, 0};

    bool operator==(const MapPlacement&) const = default;
};

/// A TextureMap is one of a material's images, with the way to sample it.
struct TextureMap {
    std::shared_ptr<const Image> image;  ///< This is null if the material has no such map.
    MapPlacement placement;
    std::array<MapWrap, 2> wrap{MapWrap::repeat, MapWrap::repeat};
    bool mipmaps = true;
    bool nearest = false;  ///< Magnified texels are squares, as in pixel art.
};

enum class AlphaMode { opaque, masked, blended };

/// A Material is glTF's metallic-roughness material. The defaults are the neutral one.
struct Material {
    std::string name;
    std::array<float, 4> base_color{1, 1, 1, 1};
    std::array<float, 3> emissive{0, 0, 0};
    float metallic = 0;
    float roughness = 1;
    float normal_scale = 1;
    float occlusion_strength = 1;
    AlphaMode alpha_mode = AlphaMode::opaque;
    float alpha_cutoff = 0;  ///< This is 0 unless the material is masked.
    bool double_sided = false;
    bool unlit = false;
    std::array<TextureMap, material_maps.size()> maps;

    TextureMap& map(MaterialMap which) { return maps.at(static_cast<std::size_t>(which)); }
    const TextureMap& map(MaterialMap which) const { return maps.at(static_cast<std::size_t>(which)); }
};

}  // namespace weft
