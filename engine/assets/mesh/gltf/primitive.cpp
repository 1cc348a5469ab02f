#include "assets/mesh/gltf/primitive.h"

#include <algorithm>
#include <numeric>

#include "assets/mesh/geometry.h"
#include "assets/mesh/gltf/accessors.h"
#include "assets/mesh/gltf/compression.h"
#include "assets/mesh/material_map.h"
#include "base/spelling.h"

namespace weft::gltf {
namespace {

/// NORMAL is a_normal, COLOR_0 a_color, TEXCOORD_1 a_texcoord1 and _HEAT a_heat.
std::string attribute_name(std::string_view semantic) {
    if (semantic == "TEXCOORD_0") return std::string(attribute::texcoord);
    if (semantic == "COLOR_0") return std::string(attribute::color);
    if (semantic.starts_with('_')) return "a" + ascii_lower(semantic);
    std::string name = ascii_lower(semantic);
    std::erase(name, '_');
    return "a_" + name;
}

/// Sets one component of each of an attribute's values to `change` of it, if they have that component.
template <class Change>
void change_component(VertexAttribute& attribute, int component, Change change) {
    if (component >= attribute.components) return;
    for (std::size_t i = component; i < attribute.values.size(); i += attribute.components)
        attribute.values[i] = change(attribute.values[i]);
}

void read_attributes(const Document& document, const tinygltf::Primitive& source, std::optional<DracoPrimitive>& draco,
                     MeshPart& part) {
    for (const auto& [semantic, accessor] : source.attributes) {
        // The specification has tangents ignored where there are no normals.
        if (semantic == "TANGENT" && !source.attributes.contains("NORMAL")) continue;
        const std::string name = attribute_name(semantic);
        if (part.find(name)) continue;
        VertexAttribute& attribute = part.attributes.emplace_back(draco && draco->attributes.contains(semantic)
                                                                      ? std::move(draco->attributes[semantic])
                                                                      : read_attribute(document, accessor));
        attribute.name = name;
        if (attribute.values.size() != part.vertex_count() * attribute.components) {
            document.fail(fmt::format("the attributes of a primitive differ in length, at accessor {}", accessor));
        }
        // glTF's v runs down from the top.
        if (semantic.starts_with("TEXCOORD_")) change_component(attribute, 1, [](float v) { return 1 - v; });
        if (name == attribute::color && source.material != -1 && part.material.alpha_mode == AlphaMode::opaque)
            change_component(attribute, 3, [](float) { return 1.0F; });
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

void list_triangles(MeshPart& part) {
    const std::vector<Triangle> triangles = triangles_of(part);
    if (triangles.empty()) return;
    part.primitive = Primitive::triangles;
    part.indices.clear();
    for (const Triangle& triangle : triangles)
        part.indices.insert(part.indices.end(), triangle.begin(), triangle.end());
}

/// Gives each index a vertex of its own, so that the normals computed for triangles are flat.
void separate_vertices(std::vector<VertexAttribute>& attributes, std::span<const std::uint32_t> indices) {
    for (VertexAttribute& attribute : attributes) {
        VertexAttribute separate{attribute.name, attribute.components};
        for (const std::uint32_t index : indices) append(separate, value_at(attribute, index));
        attribute = std::move(separate);
    }
}

/// Each target is held as a part, of which only the attributes are used.
std::vector<MeshPart> read_morph_targets(const Document& document, const tinygltf::Primitive& source,
                                         std::size_t vertex_count) {
    std::vector<MeshPart> targets(source.targets.size());
    for (std::size_t i = 0; i < targets.size(); ++i) {
        for (const auto& [semantic, accessor] : source.targets[i]) {
            if (semantic != "POSITION" && semantic != "NORMAL" && semantic != "TANGENT") continue;
            VertexAttribute& offsets = targets[i].attributes.emplace_back(read_attribute(document, accessor));
            offsets.name = attribute_name(semantic);
            if (offsets.values.size() != vertex_count * offsets.components)
                document.fail(fmt::format("a morph target differs in length from its mesh, at accessor {}", accessor));
        }
    }
    return targets;
}

Vertices vertices_of(const MeshPart& part) {
    return {vectors_of<glm::vec3>(part.find(attribute::position)), vectors_of<glm::vec3>(part.find(attribute::normal)),
            vectors_of<glm::vec4>(part.find(attribute::tangent))};
}

/// Gathers every set of JOINTS_n and WEIGHTS_n. A vertex that has no weight follows the first joint.
std::vector<Influence> influences_of(const MeshPart& part) {
    std::vector<std::pair<const VertexAttribute*, const VertexAttribute*>> sets;
    for (int set = 0;; ++set) {
        const VertexAttribute* joints = part.find(fmt::format("a_joints{}", set));
        const VertexAttribute* weights = part.find(fmt::format("a_weights{}", set));
        if (!joints || !weights || joints->components != 4 || weights->components != 4) break;
        sets.emplace_back(joints, weights);
    }
    const std::size_t each = 4 * sets.size();
    std::vector<Influence> influences(each * part.vertex_count());
    for (std::size_t first = 0; first < influences.size(); first += each) {
        const std::span<Influence> own(&influences[first], each);
        float total = 0;
        for (std::size_t i = 0; i < each; ++i) {
            const std::size_t at = first / each * 4 + i % 4;
            const float joint = sets[i / 4].first->values[at];
            const float weight = sets[i / 4].second->values[at];
            if (!(weight > 0 && std::isfinite(weight) && joint >= 0 && joint < 0x1p31F)) continue;
            own[i] = {static_cast<std::uint32_t>(joint), weight};
            total += weight;
        }
        std::ranges::sort(own, std::greater(), &Influence::weight);
        if (total == 0) own[0].weight = total = 1;
        for (Influence& influence : own) influence.weight /= total;
    }
    return influences;
}

}  // namespace

UnplacedPart read_primitive(const Document& document, const tinygltf::Primitive& source, Material material) {
    if (!source.attributes.contains("POSITION")) return {};  // The specification has it skipped.
    MeshPart part{.primitive = primitive_of(document, source.mode), .material = std::move(material)};
    std::optional<DracoPrimitive> draco = decode_draco(document, source);
    read_attributes(document, source, draco, part);
    if (draco && !draco->indices.empty()) {
        part.primitive = Primitive::triangles;
        part.indices = std::move(draco->indices);
    } else if (source.indices != -1) {
        part.indices = read_indices(document, source.indices, part.vertex_count());
        if (part.indices.empty()) return {};
    }
    if (part.vertex_count() == 0) return {};
    if (part.primitive == Primitive::line_strip && source.mode == TINYGLTF_MODE_LINE_LOOP) close_loop(part);
    list_triangles(part);

    std::vector<MeshPart> targets = read_morph_targets(document, source, part.vertex_count());
    BindPose bind_pose{.flat = part.primitive == Primitive::triangles && !part.indices.empty() &&
                               !part.find(attribute::normal)};
    if (bind_pose.flat) {
        separate_vertices(part.attributes, part.indices);
        for (MeshPart& target : targets) separate_vertices(target.attributes, part.indices);
        part.indices.clear();
    }
    place_maps(part);
    complete_attributes(part);
    bind_pose.vertices = vertices_of(part);
    bind_pose.influences = influences_of(part);
    for (const MeshPart& target : targets) {
        // An offset leaves a tangent's handedness alone.
        for (glm::vec4& tangent : bind_pose.morph_targets.emplace_back(vertices_of(target)).tangents) tangent.w = 0;
    }
    return {std::move(part), std::make_shared<const BindPose>(std::move(bind_pose))};
}

}  // namespace weft::gltf
