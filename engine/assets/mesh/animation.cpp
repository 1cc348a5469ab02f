#include "assets/mesh/animation.h"

#include <algorithm>
#include <cmath>

#include <glm/gtc/matrix_transform.hpp>

namespace weft {
namespace {

glm::dquat unit_quaternion(const std::vector<double>& xyzw) {
    return glm::normalize(glm::dquat(xyzw[3], xyzw[0], xyzw[1], xyzw[2]));
}

/// Returns a track's value at a time, by the formulas of appendix C of the glTF specification. The ends are held.
std::vector<double> sample_track(const Track& track, double time) {
    const bool spline = track.interpolation == Track::Interpolation::cubic_spline;
    // For a spline, `side` is -1 for the incoming tangent and 1 for the outgoing one.
    const auto stored = [&](std::ptrdiff_t key, int side = 0) {
        const auto width = static_cast<std::ptrdiff_t>(track.width);
        const auto first = track.values.begin() + (spline ? 3 * key + 1 + side : key) * width;
        return std::vector<double>(first, first + width);
    };
    // Keys are floats. Rounding the time likewise lets a frame at 0.1 s reach the key that was written as 0.1.
    const std::ptrdiff_t next = std::ranges::upper_bound(track.times, static_cast<float>(time)) - track.times.begin();
    if (next == 0) return stored(0);
    std::vector<double> value = stored(next - 1);
    if (next == std::ssize(track.times) || track.interpolation == Track::Interpolation::step) return value;

    const std::vector<double> end = stored(next);
    const double span = static_cast<double>(track.times[next]) - track.times[next - 1];
    const double t = std::clamp((time - track.times[next - 1]) / span, 0.0, 1.0);
    if (!spline && track.property == Track::Property::rotation) {
        const glm::dquat turned = glm::slerp(unit_quaternion(value), unit_quaternion(end), t);
        return {turned.x, turned.y, turned.z, turned.w};
    }
    for (std::size_t i = 0; i < value.size(); ++i) value[i] += (end[i] - value[i]) * (spline ? t * t * (3 - 2 * t) : t);
    if (!spline) return value;
    const std::vector<double> leaving = stored(next - 1, 1);
    const std::vector<double> arriving = stored(next, -1);
    for (std::size_t i = 0; i < value.size(); ++i)
        value[i] += span * t * (1 - t) * ((1 - t) * leaving[i] - t * arriving[i]);
    return value;
}

void apply_track(const Track& track, double time, SceneNode& node) {
    const std::vector<double> value = sample_track(track, time);
    switch (track.property) {
        case Track::Property::translation: node.translation = {value[0], value[1], value[2]}; break;
        case Track::Property::rotation: node.rotation = unit_quaternion(value); break;
        case Track::Property::scale: node.scale = {value[0], value[1], value[2]}; break;
        case Track::Property::weights: node.weights.assign(value.begin(), value.end()); return;
    }
    node.matrix.reset();
}

Pose pose_of(const Rig& rig, const std::vector<SceneNode>& nodes) {
    Pose pose{std::vector<glm::dmat4>(nodes.size()), std::vector<std::vector<float>>(nodes.size())};
    for (const std::size_t index : rig.parents_first) {
        const SceneNode& node = nodes[index];
        const glm::dmat4 local = local_transform(node);
        pose.transforms[index] = node.parent ? pose.transforms[*node.parent] * local : local;
        pose.weights[index] = node.weights;
    }
    return pose;
}

}  // namespace

void Rig::add(Animation animation) {
    animation.moves.resize(nodes.size());
    animation.morphs.resize(nodes.size());
    for (const Track& track : animation.tracks) {
        animation.duration = std::max<double>(animation.duration, track.times.back());
        (track.property == Track::Property::weights ? animation.morphs : animation.moves)[track.node] = true;
    }
    for (const std::size_t node : parents_first) {
        if (const auto parent = nodes[node].parent; parent && animation.moves[*parent]) animation.moves[node] = true;
    }
    animations.push_back(std::move(animation));
}

glm::dmat4 local_transform(const SceneNode& node) {
    if (node.matrix) return *node.matrix;
    return glm::scale(glm::translate(glm::dmat4(1), node.translation) * glm::mat4_cast(node.rotation), node.scale);
}

Pose rest_pose(const Rig& rig) { return pose_of(rig, rig.nodes); }

Pose pose_at(const Rig& rig, const Animation& animation, double time) {
    double looped = std::isfinite(time) && animation.duration > 0 ? std::fmod(time, animation.duration) : 0;
    if (looped < 0) looped += animation.duration;
    std::vector<SceneNode> nodes = rig.nodes;
    for (const Track& track : animation.tracks) apply_track(track, looped, nodes[track.node]);
    return pose_of(rig, nodes);
}

}  // namespace weft
