#include "assets/mesh/posing.h"

#include <algorithm>

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "assets/mesh/geometry.h"

namespace weft {
namespace {

template <class Vector>
void add_offsets(std::vector<Vector>& values, const std::vector<Vector>& offsets, float weight) {
    for (std::size_t i = 0; i < std::min(values.size(), offsets.size()); ++i) values[i] += offsets[i] * weight;
}

/// Sets `morphed` to the wanted attributes, with the morph targets added.
void morph(const BindPose& bind_pose, std::span<const float> weights, Directions wanted, Vertices& morphed) {
    const Vertices none;
    morphed.positions = bind_pose.vertices.positions;
    morphed.normals = (wanted.normals ? bind_pose.vertices : none).normals;
    morphed.tangents = (wanted.tangents ? bind_pose.vertices : none).tangents;
    for (std::size_t i = 0; i < std::min(weights.size(), bind_pose.morph_targets.size()); ++i) {
        if (weights[i] == 0) continue;
        const Vertices& target = bind_pose.morph_targets[i];
        add_offsets(morphed.positions, target.positions, weights[i]);
        add_offsets(morphed.normals, target.normals, weights[i]);
        add_offsets(morphed.tangents, target.tangents, weights[i]);
    }
}

/// This is `direction_or`, with a quick path for the lengths whose squares a float can hold.
inline glm::vec3 unit_or(const glm::vec3& vector, const glm::vec3& fallback) {
    const float square = glm::dot(vector, vector);
    return square > 1e-30F && square < 1e30F ? vector * (1 / std::sqrt(square)) : direction_or(vector, fallback);
}

/// Carries vertex `i` by a matrix.
inline void carry(const glm::mat4& matrix, std::size_t i, Vertices& vertices) {
    glm::vec3& position = vertices.positions[i];
    position = matrix[0] * position.x + matrix[1] * position.y + matrix[2] * position.z + matrix[3];
    if (vertices.normals.empty() && vertices.tangents.empty()) return;

    const glm::vec3 x = matrix[0], y = matrix[1], z = matrix[2];
    const glm::vec3 across = glm::cross(y, z);
    const float handedness = glm::dot(x, across) < 0 ? -1 : 1;
    if (!vertices.normals.empty()) {
        // The cofactors turn normals as the inverse transpose does, and still exist where a scale is zero.
        glm::vec3& normal = vertices.normals[i];
        normal = unit_or((across * normal.x + glm::cross(z * normal.y - y * normal.z, x)) * handedness, normal);
    }
    if (!vertices.tangents.empty()) {
        glm::vec4& tangent = vertices.tangents[i];
        tangent = {unit_or(x * tangent.x + y * tangent.y + z * tangent.z, tangent), tangent.w * handedness};
    }
}

void skin(std::span<const glm::mat4> joints, std::span<const Influence> influences, Vertices& vertices) {
    const std::size_t each = influences.size() / vertices.positions.size();
    for (std::size_t i = 0; i < vertices.positions.size(); ++i) {
        const Influence* own = &influences[i * each];
        glm::mat4 blend = joints[own[0].joint] * own[0].weight;
        for (std::size_t k = 1; k < each && own[k].weight > 0; ++k) {
            for (int column = 0; column < 4; ++column) blend[column] += joints[own[k].joint][column] * own[k].weight;
        }
        carry(blend, i, vertices);
    }
}

void flatten_normals(Vertices& vertices) {
    for (std::size_t i = 0; i + 2 < vertices.normals.size(); i += 3) {
        const glm::vec3* corner = &vertices.positions[i];
        const glm::vec3 normal = unit_or(glm::cross(corner[1] - corner[0], corner[2] - corner[0]), vertices.normals[i]);
        std::fill_n(&vertices.normals[i], 3, normal);
    }
}

/// Calls `visit` with each part's positions at rest, and at moments from the start to the end of the first animation.
template <class Visit>
void visit_positions(const Mesh& mesh, const Visit& visit) {
    for (const MeshPart& part : mesh.parts) visit(vectors_of<glm::vec3>(part.find(attribute::position)));
    if (!mesh.rig) return;
    constexpr int moments = 12;
    const Animation& animation = mesh.rig->animations.front();
    const double end = std::nextafter(animation.duration, 0.0);  // At its very end, an animation has started again.
    Vertices posed;
    for (int moment = 0; moment < moments; ++moment) {
        const Pose pose = pose_at(*mesh.rig, animation, end * (moment / (moments - 1.0)));
        for (const MeshPart& part : mesh.parts) {
            if (!part.rig->is_changed_by(animation)) continue;
            pose_vertices(*part.rig, pose, {false, false}, posed);
            visit(posed.positions);
        }
    }
}

}  // namespace

bool PartRig::is_changed_by(const Animation& animation) const {
    return (animation.morphs[node] && !bind_pose->morph_targets.empty()) ||
           std::ranges::any_of(joints, [&](const Joint& joint) -> bool { return animation.moves[joint.node]; });
}

bool PartRig::is_mirrored(std::size_t joint, const Pose& pose) const {
    return glm::determinant(glm::dmat3(pose.transforms[joints[joint].node] * joints[joint].offset)) < 0;
}

void pose_vertices(const PartRig& part, const Pose& pose, Directions wanted, Vertices& posed) {
    std::vector<glm::mat4> matrices;
    matrices.reserve(part.joints.size());
    for (const Joint& joint : part.joints) matrices.emplace_back(pose.transforms[joint.node] * joint.offset);

    const BindPose& bind_pose = *part.bind_pose;
    morph(bind_pose, pose.weights[part.node], wanted, posed);
    if (part.skinned) {
        skin(matrices, bind_pose.influences, posed);
        if (!bind_pose.flat) return;
        flatten_normals(posed);
        if (part.is_mirrored(0, pose))
            std::ranges::for_each(posed.normals, [](glm::vec3& normal) { normal = -normal; });
        return;
    }
    if (bind_pose.flat && !bind_pose.morph_targets.empty()) flatten_normals(posed);
    const std::size_t count = posed.positions.size();
    repeat_contents(posed.positions, matrices.size());
    repeat_contents(posed.normals, matrices.size());
    repeat_contents(posed.tangents, matrices.size());
    for (std::size_t copy = 0; copy < matrices.size(); ++copy) {
        for (std::size_t i = 0; i < count; ++i) carry(matrices[copy], copy * count + i, posed);
    }
}

void Bounds::add(std::span<const glm::vec3> points) {
    for (const glm::vec3& point : points) {
        if (!std::isfinite(point.x + point.y + point.z)) continue;
        min = glm::min(min, point);
        max = glm::max(max, point);
    }
}

Bounds bounds_of(const MeshPart& part) {
    Bounds bounds;
    bounds.add(vectors_of<glm::vec3>(part.find(attribute::position)));
    return bounds;
}

MeshReach reach_of(const Mesh& mesh) {
    MeshReach reach;
    visit_positions(mesh, [&](std::span<const glm::vec3> positions) { reach.box.add(positions); });
    if (reach.box.empty()) return {{glm::vec3(0), glm::vec3(0)}};
    const glm::dvec3 center = reach.box.center();
    visit_positions(mesh, [&](std::span<const glm::vec3> positions) {
        for (const glm::vec3& position : positions) {
            const double distance = glm::distance(glm::dvec3(position), center);
            if (std::isfinite(distance)) reach.radius = std::max(reach.radius, distance);
        }
    });
    return reach;
}

}  // namespace weft
