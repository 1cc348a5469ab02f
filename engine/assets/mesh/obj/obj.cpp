#include "assets/mesh/obj/obj.h"

#include <algorithm>
#include <unordered_map>

#include "assets/mesh/material_map.h"
#include "assets/mesh/obj/materials.h"
#include "assets/mesh/obj/model.h"

namespace weft::obj {
namespace {

/// Numbers distinct corners in the order that they come.
class CornerNumbers {
public:
    std::uint32_t number(const Corner& corner) {
        const auto [entry, is_new] = numbers_.try_emplace(corner, static_cast<std::uint32_t>(distinct.size()));
        if (is_new) distinct.push_back(corner);
        return entry->second;
    }

    std::vector<Corner> distinct;

private:
    struct Hash {
        std::size_t operator()(const Corner& corner) const noexcept {
            return corner.position +
                   31 * (corner.texcoord + 37 * (corner.normal + 41 * static_cast<std::size_t>(corner.smoothing)));
        }
    };
    std::unordered_map<Corner, std::uint32_t, Hash> numbers_;
};

/// Computes the normals that faces lack. They are smooth across the seams of textures and materials.
void add_missing_normals(Model& model) {
    const auto lacks_normal = [](const Corner& corner) { return corner.normal == Corner::none; };
    const auto first_new = static_cast<std::uint32_t>(model.normals.size());
    CornerNumbers shared;
    std::vector<Triangle> triangles;
    for (Batch& batch : model.batches) {
        if (batch.primitive != Primitive::triangles) continue;
        for (std::size_t first = 0; first < batch.corners.size(); first += 3) {
            const std::span<Corner> corners(&batch.corners[first], 3);
            if (std::ranges::none_of(corners, lacks_normal)) continue;
            Triangle& triangle = triangles.emplace_back();
            for (std::size_t i = 0; i < 3; ++i) {
                triangle[i] = shared.number({.position = corners[i].position, .smoothing = corners[i].smoothing});
                if (lacks_normal(corners[i])) corners[i].normal = first_new + triangle[i];
            }
        }
    }
    VertexAttribute positions{.components = 3};
    for (const Corner& corner : shared.distinct) append(positions, {model.positions[corner.position], 1});
    const std::vector<glm::vec3> normals = vertex_normals(positions, triangles);
    model.normals.insert(model.normals.end(), normals.begin(), normals.end());
}

/// Adds an attribute, unless no vertex has a value for it.
template <class Value>
void gather(MeshPart& part, std::string_view name, const std::vector<Value>& values, std::span<const Corner> vertices,
            std::uint32_t Corner::*index) {
    const auto has_value = [&](const Corner& vertex) { return vertex.*index < values.size(); };
    if (std::ranges::none_of(vertices, has_value)) return;
    VertexAttribute& attribute = part.attributes.emplace_back(VertexAttribute{std::string(name), Value::length()});
    attribute.values.reserve(vertices.size() * Value::length());
    for (const Corner& vertex : vertices) {
        const Value value = has_value(vertex) ? values[vertex.*index] : Value(0);
        for (int c = 0; c < Value::length(); ++c) attribute.values.push_back(value[c]);
    }
}

MeshPart make_part(const Model& model, const Batch& batch, Material material) {
    MeshPart part{.primitive = batch.primitive, .material = std::move(material)};
    CornerNumbers vertices;
    part.indices.reserve(batch.corners.size());
    for (const Corner& corner : batch.corners) part.indices.push_back(vertices.number(corner));
    gather(part, attribute::position, model.positions, vertices.distinct, &Corner::position);
    gather(part, attribute::normal, model.normals, vertices.distinct, &Corner::normal);
    gather(part, attribute::texcoord, model.texcoords, vertices.distinct, &Corner::texcoord);
    gather(part, attribute::color, model.colors, vertices.distinct, &Corner::position);
    place_maps(part);
    return part;
}

}  // namespace

Mesh read(const std::shared_ptr<const SourceFile>& file, FileReader& files, Diagnostics& warnings) {
    Model model = parse_model(file);
    add_missing_normals(model);
    std::vector<Material> materials = read_materials(model, file->path().parent_path(), files, warnings);
    Mesh mesh;
    for (std::size_t i = 0; i < model.batches.size(); ++i) {
        mesh.parts.push_back(make_part(model, model.batches[i], std::move(materials[i])));
    }
    return mesh;
}

}  // namespace weft::obj
