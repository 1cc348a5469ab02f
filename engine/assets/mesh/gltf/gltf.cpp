#include "assets/mesh/gltf/gltf.h"

#include <algorithm>
#include <numeric>

#include <glm/matrix.hpp>

#include "assets/mesh/geometry.h"
#include "assets/mesh/gltf/accessors.h"
#include "assets/mesh/gltf/materials.h"
#include "assets/mesh/gltf/scene.h"
#include "base/spelling.h"

namespace weft::gltf {
namespace {

/// Replaces each of an attribute's values with `change` of it.
template <class Change>
void change_values(VertexAttribute& attribute, Change change) {
    VertexAttribute changed{attribute.name, attribute.components};
    changed.values.reserve(attribute.values.size());
    for (std::size_t i = 0; i < attribute.values.size() / attribute.components; ++i) {
        append(changed, change(value_at(attribute, i)));
    }
    attribute = std::move(changed);
}

/// NORMAL is a_normal, COLOR_0 a_color, TEXCOORD_1 a_texcoord1 and _HEAT a_heat. The maps' set is a_texcoord.
std::string attribute_name(std::string_view semantic, const TextureMapping& mapping) {
    if (semantic == fmt::format("TEXCOORD_{}", mapping.set)) return std::string(attribute::texcoord);
    if (semantic == "COLOR_0") return std::string(attribute::color);
    if (semantic.starts_with('_')) return "a" + ascii_lower(semantic);
    std::string name = ascii_lower(semantic);
    std::erase(name, '_');
    return "a_" + name;
}

void read_attributes(const Document& document, const tinygltf::Primitive& source, const TextureMapping& mapping,
                     MeshPart& part) {
    for (const auto& [semantic, accessor] : source.attributes) {
        // The specification has tangents ignored where there are no normals.
        if (semantic == "TANGENT" && !source.attributes.contains("NORMAL")) continue;
        const std::string name = attribute_name(semantic, mapping);
        if (part.find(name)) continue;
        VertexAttribute& attribute = part.attributes.emplace_back(read_attribute(document, accessor));
        attribute.name = name;
        if (attribute.values.size() != part.vertex_count() * attribute.components) {
            document.fail(fmt::format("the attributes of a primitive differ in length, at accessor {}", accessor));
        }
        if (!semantic.starts_with("TEXCOORD_")) continue;
        const glm::mat3 transform = name == attribute::texcoord ? mapping.transform : glm::mat3(1);
        change_values(attribute, [&](const glm::vec4& value) {
            const glm::vec3 moved = transform * glm::vec3(value.x, value.y, 1);
            return glm::vec4(moved.x, 1 - moved.y, 0, 1);  // glTF's v runs down from the top.
        });
    }
}

Primitive primitive_of(const Document& document, int mode) {
    using enum Primitive;
    constexpr std::array by_mode{points, lines, line_strip, line_strip, triangles, triangle_strip, triangle_fan};
    if (mode < 0 || mode >= std::ssize(by_mode))
        document.fail(fmt::format("a primitive has the unknown mode {}", mode));
    return by_mode[mode];
}

void close_loop(MeshPart& part) {
    if (part.indices.empty()) {
        part.indices.resize(part.vertex_count());
        std::iota(part.indices.begin(), part.indices.end(), 0);
    }
    part.indices.push_back(part.indices.front());
}

void place(MeshPart& part, const glm::dmat4& transform, bool mirrored) {
    const glm::dmat3 linear(transform);
    // The cofactors turn normals as the inverse transpose does, and still exist where a scale is zero.
    const glm::dmat3 for_normals = glm::dmat3(glm::cross(linear[1], linear[2]), glm::cross(linear[2], linear[0]),
                                              glm::cross(linear[0], linear[1])) *
                                   (mirrored ? -1.0 : 1.0);
    for (VertexAttribute& attribute : part.attributes) {
        if (attribute.name == attribute::position) {
            change_values(attribute, [&](const glm::dvec4& point) { return transform * point; });
        } else if (attribute.name == attribute::normal) {
            change_values(attribute, [&](const glm::dvec3& normal) {
                return glm::vec4(direction_or(for_normals * normal, normal), 0);
            });
        } else if (attribute.name == attribute::tangent) {
            change_values(attribute, [&](const glm::dvec4& tangent) {
                return glm::vec4(direction_or(linear * glm::dvec3(tangent), tangent),
                                 mirrored ? -tangent.w : tangent.w);
            });
        }
    }
}

/// Lists the triangles one by one, turned over if a mirror has turned them inside out.
void list_triangles(MeshPart& part, bool mirrored) {
    const std::vector<Triangle> triangles = triangles_of(part);
    if (triangles.empty()) return;
    part.primitive = Primitive::triangles;
    part.indices.clear();
    for (const auto& [a, b, c] : triangles)
        part.indices.insert(part.indices.end(), {a, mirrored ? c : b, mirrored ? b : c});
}

/// Gives each triangle vertices of its own, so that the normals computed for it are flat.
void separate_triangles(MeshPart& part) {
    if (part.indices.empty()) return;
    for (VertexAttribute& attribute : part.attributes) {
        VertexAttribute separate{attribute.name, attribute.components};
        for (const std::uint32_t index : part.indices) append(separate, value_at(attribute, index));
        attribute = std::move(separate);
    }
    part.indices.clear();
}

void add_part(const Document& document, const tinygltf::Primitive& source, const glm::dmat4& transform,
              Materials& materials, Mesh& mesh) {
    if (!source.attributes.contains("POSITION")) return;  // The specification has it skipped.
    MeshPart part{.primitive = primitive_of(document, source.mode), .material = materials.material(source.material)};
    read_attributes(document, source, materials.mapping(source.material), part);
    if (source.indices != -1) part.indices = read_indices(document, source.indices, part.vertex_count());
    if (part.vertex_count() == 0 || (source.indices != -1 && part.indices.empty())) return;
    if (source.mode == TINYGLTF_MODE_LINE_LOOP) close_loop(part);

    const bool mirrored = glm::determinant(glm::dmat3(transform)) < 0;
    place(part, transform, mirrored);
    list_triangles(part, mirrored);
    if (part.primitive == Primitive::triangles && !part.find(attribute::normal)) separate_triangles(part);
    mesh.parts.push_back(std::move(part));
}

}  // namespace

Mesh read(std::string bytes, const std::filesystem::path& path, FileReader& files, Diagnostics& warnings) {
    const Document document(std::move(bytes), path, files);
    Materials materials(document, warnings);
    Mesh mesh;
    for (const MeshInstance& placement : mesh_instances(document)) {
        for (const auto& primitive : document.item(document.model().meshes, placement.mesh, "mesh").primitives) {
            add_part(document, primitive, placement.transform, materials, mesh);
        }
    }
    return mesh;
}

}  // namespace weft::gltf
