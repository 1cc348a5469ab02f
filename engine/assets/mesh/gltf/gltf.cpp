#include "assets/mesh/gltf/gltf.h"

#include <algorithm>
#include <map>

#include "assets/mesh/geometry.h"
#include "assets/mesh/gltf/animations.h"
#include "assets/mesh/gltf/materials.h"
#include "assets/mesh/gltf/primitive.h"
#include "assets/mesh/gltf/scene.h"
#include "base/limits.h"

namespace weft::gltf {
namespace {

template <class Vector>
void assign_vectors(VertexAttribute& attribute, const std::vector<Vector>& vectors) {
    attribute.components = Vector::length();
    attribute.values.clear();
    attribute.values.reserve(vectors.size() * Vector::length());
    for (const Vector& vector : vectors) {
        for (int c = 0; c < Vector::length(); ++c) attribute.values.push_back(vector[c]);
    }
}

/// Returns the indices of all of a part's copies. Triangles are turned over where a mirror has turned them inside out.
std::vector<std::uint32_t> placed_indices(const MeshPart& source, const PartRig& rig, const Pose& pose) {
    const std::size_t copies = rig.skinned ? 1 : rig.joints.size();
    const bool triangles = source.primitive == Primitive::triangles;
    if (copies == 1 && !(triangles && rig.is_mirrored(0, pose))) return source.indices;
    const std::size_t vertices = source.vertex_count();
    std::size_t count = source.indices.empty() ? vertices : source.indices.size();
    count -= count % (triangles ? 3 : source.primitive == Primitive::lines ? 2 : 1);
    std::vector<std::uint32_t> indices;
    indices.reserve(copies * count);
    for (std::size_t copy = 0; copy < copies; ++copy) {
        const bool mirrored = triangles && rig.is_mirrored(copy, pose);
        for (std::size_t i = 0; i < count; ++i) {
            indices.push_back(copy * vertices + (source.indices.empty() ? i : source.indices[i]));
            if (mirrored && i % 3 == 2) std::swap(indices.back(), indices[indices.size() - 2]);
        }
    }
    return indices;
}

MeshPart placed(const MeshPart& source, PartRig rig, const Pose& pose) {
    MeshPart part{.primitive = source.primitive,
                  .attributes = source.attributes,
                  .indices = placed_indices(source, rig, pose),
                  .material = source.material};
    Vertices posed;
    pose_vertices(rig, pose, {}, posed);
    for (VertexAttribute& attribute : part.attributes) {
        if (attribute.name == attribute::position) {
            assign_vectors(attribute, posed.positions);
        } else if (attribute.name == attribute::normal) {
            assign_vectors(attribute, posed.normals);
        } else if (attribute.name == attribute::tangent) {
            assign_vectors(attribute, posed.tangents);
        } else if (!rig.skinned) {
            repeat_contents(attribute.values, rig.joints.size());
        }
    }
    if (rig.rig) part.rig = std::make_shared<const PartRig>(std::move(rig));
    return part;
}

void add_parts(const Document& document, const UnplacedPart& source, const MeshInstance& instance, const Pose& pose,
               Mesh& mesh) {
    const std::vector<Influence>& influences = source.bind_pose->influences;
    PartRig rig{mesh.rig, source.bind_pose, instance.node, instance.joints, instance.skinned && !influences.empty()};
    if (rig.skinned) {
        const std::uint32_t last = std::ranges::max(influences, {}, &Influence::joint).joint;
        if (last >= rig.joints.size()) {
            document.fail(fmt::format("a vertex of node {} names joint {}, but its skin has {}", instance.node, last,
                                      rig.joints.size()));
        }
    } else if (instance.skinned) {
        rig.joints.resize(1);  // A primitive that has no weights follows the first joint.
    }
    // Copies share one draw call, unless they must be sorted or would be joined into one line.
    const Primitive primitive = source.part.primitive;
    const bool is_list =
        primitive == Primitive::triangles || primitive == Primitive::lines || primitive == Primitive::points;
    const bool one_part = instance.skinned || (is_list && source.part.material.alpha_mode != AlphaMode::blended);
    if (std::ssize(mesh.parts) + (one_part ? 1 : std::ssize(instance.joints)) > limits::draw_calls)
        document.fail_limit(limits::draw_calls, "parts");
    if (one_part) {
        mesh.parts.push_back(placed(source.part, std::move(rig), pose));
        return;
    }
    for (const Joint& copy : instance.joints) {
        rig.joints = {copy};
        mesh.parts.push_back(placed(source.part, rig, pose));
    }
}

}  // namespace

Mesh read(std::string bytes, const std::filesystem::path& path, FileReader& files, Diagnostics& warnings) {
    const Document document(std::move(bytes), path, files);
    Materials materials(document, warnings);
    Scene scene = read_scene(document);
    read_animations(document, scene.rig);

    std::map<int, std::vector<UnplacedPart>> sources;
    std::size_t repeated = 0;
    for (const MeshInstance& instance : scene.instances) {
        const auto [entry, is_new] = sources.try_emplace(instance.mesh);
        for (const tinygltf::Primitive& primitive : document.model().meshes[instance.mesh].primitives) {
            if (is_new)
                entry->second.push_back(read_primitive(document, primitive, materials.material(primitive.material)));
        }
        const std::size_t repeats = (instance.skinned ? 1 : instance.joints.size()) - (is_new ? 1 : 0);
        for (const UnplacedPart& source : entry->second)
            repeated += repeats * std::max(source.part.vertex_count(), source.part.indices.size() / 6);
        if (repeated > limits::repeated_vertices) document.fail_limit(limits::repeated_vertices, "repeated vertices");
    }

    const Pose pose = rest_pose(scene.rig);
    Mesh mesh;
    if (!scene.rig.animations.empty()) mesh.rig = std::make_shared<const Rig>(std::move(scene.rig));
    for (const MeshInstance& instance : scene.instances) {
        for (const UnplacedPart& source : sources[instance.mesh]) {
            if (source.bind_pose) add_parts(document, source, instance, pose, mesh);
        }
    }
    return mesh;
}

}  // namespace weft::gltf
