#pragma once

#include <cmath>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "assets/mesh/animation.h"
#include "assets/mesh/mesh.h"

/// A part's vertices are posed here, before any shader sees them, so that every vertex shader works with animated
/// models. Morph targets are added first. The result is then carried by a skin's joints, or by the part's own node.
namespace weft {

/// Vertices holds the attributes that a pose changes. Normals and tangents may be empty.
struct Vertices {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<glm::vec4> tangents;
};

/// An Influence is one joint's pull on one vertex.
struct Influence {
    std::uint32_t joint = 0;
    float weight = 0;
};

/// A BindPose holds a primitive's vertices as they were modelled. Every node that shows the primitive shares it.
struct BindPose {
    Vertices vertices;
    std::vector<Vertices> morph_targets;  ///< These are offsets. Any of a target's lists may be empty.
    /// Each vertex has the same number of these, heaviest first, and their weights add up to 1. It may have none.
    std::vector<Influence> influences;
    bool flat = false;  ///< Each three vertices are a triangle, whose normal comes from its shape.
};

struct Joint {
    std::size_t node = 0;
    glm::dmat4 offset{1.0};  ///< This takes vertices to the node's space.
};

/// A PartRig ties one part's vertices to the nodes of a Rig.
struct PartRig {
    std::shared_ptr<const Rig> rig;
    std::shared_ptr<const BindPose> bind_pose;
    std::size_t node = 0;  ///< This node has the morph weights.
    /// These are a skin's joints. If the part is not `skinned`, each of them carries a whole copy of the vertices.
    std::vector<Joint> joints;
    bool skinned = false;

    bool is_changed_by(const Animation& animation) const;
    /// Returns whether a joint turns what it carries inside out.
    bool is_mirrored(std::size_t joint, const Pose& pose) const;
};

/// Directions says which of a vertex's directions are wanted. Leaving one out saves its share of the work.
struct Directions {
    bool normals = true;
    bool tangents = true;
};

/// Replaces `posed` with the part's vertices in a pose. It reuses the memory that `posed` has.
void pose_vertices(const PartRig& part, const Pose& pose, Directions wanted, Vertices& posed);

/// Bounds is a box along the axes. It starts empty.
struct Bounds {
    glm::vec3 min{HUGE_VALF};
    glm::vec3 max{-HUGE_VALF};

    void add(std::span<const glm::vec3> points);
    bool empty() const { return !(min.x <= max.x); }
    glm::vec3 center() const { return empty() ? glm::vec3(0) : min / 2.0F + max / 2.0F; }
};

/// Returns the box around a part at rest.
Bounds bounds_of(const MeshPart& part);

/// MeshReach is the room that a mesh takes at rest, and at several moments of its first animation.
struct MeshReach {
    Bounds box;
    double radius = 0;  ///< This is the distance from the box's centre to the farthest vertex.
};

MeshReach reach_of(const Mesh& mesh);

}  // namespace weft
