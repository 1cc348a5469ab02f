#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "assets/mesh/material.h"

namespace weft {

enum class Primitive {
    triangles,
    triangle_strip,
    triangle_fan,
    lines,
    line_strip,
    points,
    lines_adjacency,
    triangles_adjacency,
    patches
};

/// Every mesh can be asked for these attributes.
namespace attribute {
inline constexpr std::string_view position = "a_position";
inline constexpr std::string_view normal = "a_normal";
inline constexpr std::string_view tangent = "a_tangent";
inline constexpr std::string_view texcoord = "a_texcoord";
inline constexpr std::string_view color = "a_color";
inline constexpr std::array standard{position, normal, tangent, texcoord, color};
inline constexpr std::string_view previous_position = "a_previous_position";
}  // namespace attribute

struct VertexAttribute {
    std::string name;
    int components = 0;  ///< This is from 1 to 4.
    std::vector<float> values;
};

struct PartRig;
struct Rig;

/// A MeshPart is what one draw call draws.
struct MeshPart {
    Primitive primitive = Primitive::triangles;
    int patch_vertices = 3;
    std::vector<VertexAttribute> attributes;  ///< All have the same number of vertices.
    std::vector<std::uint32_t> indices;       ///< If this is empty, the vertices are taken in order.
    Material material;
    /// The attributes are the part at rest. If its mesh has animations, this says how they move it.
    std::shared_ptr<const PartRig> rig;
    std::size_t bare_vertices = 0;  ///< A part with no attributes has this many vertices.

    std::size_t vertex_count() const;
    /// Returns the attribute of that name, or null if the part has none.
    const VertexAttribute* find(std::string_view name) const;
    /// Returns the coordinates that a map is sampled at, or null if the part has none.
    const VertexAttribute* texcoords_of(MaterialMap map) const;
};

struct Mesh {
    std::vector<MeshPart> parts;
    std::shared_ptr<const Rig> rig;  ///< This is null unless the mesh has animations.
};

/// Gives triangles the normals and tangents that they lack. A tangent's w is the sign of its bitangent.
void complete_attributes(MeshPart& part);

}  // namespace weft
