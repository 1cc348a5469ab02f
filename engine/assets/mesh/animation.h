#pragma once

#include <optional>
#include <string>
#include <vector>

#include <glm/gtc/quaternion.hpp>
#include <glm/mat4x4.hpp>

namespace weft {

/// A SceneNode is a place in a model's hierarchy, relative to its parent.
struct SceneNode {
    std::optional<std::size_t> parent;
    glm::dvec3 translation{0};
    glm::dquat rotation{1, 0, 0, 0};
    glm::dvec3 scale{1};
    std::optional<glm::dmat4> matrix;  ///< This stands in for the three above, unless an animation sets one of them.
    std::vector<float> weights;        ///< There is one for each morph target of the node's mesh.
};

/// A Track holds the keyframes of one property of one node.
struct Track {
    enum class Property { translation, rotation, scale, weights };
    enum class Interpolation { step, linear, cubic_spline };

    std::size_t node = 0;
    Property property = Property::translation;
    Interpolation interpolation = Interpolation::linear;
    std::size_t width = 3;     ///< This is how many numbers make one value.
    std::vector<float> times;  ///< These are in seconds and never fall. There is at least one.
    /// Each time has one value or, for a spline, an incoming tangent, a value and an outgoing tangent.
    std::vector<float> values;
};

struct Animation {
    std::string name;
    double duration = 0;
    std::vector<Track> tracks;
    /// For each node, these say whether the animation moves it or an ancestor, and whether it changes its weights.
    std::vector<bool> moves, morphs;
};

/// A Rig is a model's hierarchy of nodes, with the animations that move them.
struct Rig {
    std::vector<SceneNode> nodes;
    std::vector<std::size_t> parents_first;  ///< This lists every node, each after its parent.
    std::vector<Animation> animations;

    /// Fills in an animation's duration and the nodes that it affects, and adds it.
    void add(Animation animation);
};

/// A Pose holds each node's transform to the model's space, and its morph weights, at one moment.
struct Pose {
    std::vector<glm::dmat4> transforms;
    std::vector<std::vector<float>> weights;
};

/// Returns the pose that the nodes have with no animation.
Pose rest_pose(const Rig& rig);
/// Returns the pose at a time in seconds. The animation loops, and a time that is not finite counts as 0.
Pose pose_at(const Rig& rig, const Animation& animation, double time);

/// Returns the matrix that scales, then rotates, and then translates.
glm::dmat4 local_transform(const SceneNode& node);

}  // namespace weft
