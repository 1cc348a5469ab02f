#include "viewer/model/steering.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>

#include <glm/ext/quaternion_double.hpp>
#include <glm/ext/quaternion_trigonometric.hpp>
#include <glm/geometric.hpp>

namespace weft::viewer {
namespace {

using glm::dvec3;

constexpr double pi = std::numbers::pi;
/// These are the radians that a drag of the picture's height turns by.
constexpr double orbit_rate = 1.25 * pi;
constexpr double look_rate = 0.5 * pi;
constexpr double nearest_to_pole = 0.01;
constexpr double zoom_per_notch = 1.12;
/// These are distances in the scene's units.
constexpr double flight_per_second = 3;
constexpr double flight_per_notch = 0.3;

dvec3 to_vector(const std::array<double, 3>& v) { return {v[0], v[1], v[2]}; }

dvec3 direction_or(dvec3 v, dvec3 fallback) { return glm::length(v) > 1e-9 ? glm::normalize(v) : fallback; }

/// A Rig is a camera's pose, with the directions that follow from it.
struct Rig {
    explicit Rig(const CameraState& camera)
        : position(to_vector(camera.pose.position)),
          target(to_vector(camera.pose.target)),
          sky(direction_or(to_vector(camera.up), {0, 1, 0})),
          zoom(camera.pose.zoom) {}

    double distance() const { return std::max(glm::distance(position, target), 1e-6); }
    dvec3 forward() const { return direction_or(target - position, {0, 0, -1}); }
    /// Looking along `sky` is the limit of tilting there from the +z side, as the engine takes it.
    dvec3 right() const {
        return direction_or(glm::cross(forward(), sky), direction_or(glm::cross(sky, dvec3(0, 0, 1)), {1, 0, 0}));
    }

    /// Returns `forward`, turned rightwards and downwards, but never over a pole.
    dvec3 turned(Point angles) const {
        const double from_sky = std::acos(std::clamp(glm::dot(forward(), sky), -1.0, 1.0));
        const double tilt = std::clamp(from_sky + angles.y, nearest_to_pole, pi - nearest_to_pole) - from_sky;
        return glm::angleAxis(-angles.x, sky) * (glm::angleAxis(-tilt, right()) * forward());
    }

    void move(dvec3 offset) {
        position += offset;
        target += offset;
    }

    dvec3 position;
    dvec3 target;
    dvec3 sky;
    double zoom;
};

void turn(Rig& rig, CameraControl control, Point drag) {
    if (control == CameraControl::orbit) {
        rig.position = rig.target - rig.turned(drag * orbit_rate) * rig.distance();
    } else {
        rig.target = rig.position + rig.turned(drag * look_rate) * rig.distance();
    }
}

/// Slides the camera so that what is at its target stays under the pointer.
void slide(Rig& rig, const CameraState& camera, Point drag) {
    const double height =
        camera.ortho_height ? *camera.ortho_height / rig.zoom : 2 * rig.distance() * std::tan(camera.fov * pi / 360);
    rig.move((glm::cross(rig.right(), rig.forward()) * drag.y - rig.right() * drag.x) * height);
}

void approach(Rig& rig, const CameraState& camera, double notches) {
    const double factor = std::pow(zoom_per_notch, notches);
    if (camera.ortho_height) {
        rig.zoom = std::clamp(rig.zoom * factor, 1e-6, 1e6);
    } else if (camera.control == CameraControl::orbit) {
        rig.position = rig.target - rig.forward() * std::clamp(rig.distance() / factor, 1e-4, 1e9);
    } else {
        rig.move(rig.forward() * notches * flight_per_notch);
    }
}

Status for_each_camera(Pipeline& pipeline, const Frame& frame, const std::function<Status(const CameraState&)>& visit) {
    const auto cameras = pipeline.cameras(frame);
    if (!cameras) return {cameras.diagnostics};
    for (const CameraState& camera : *cameras) {
        if (Status status = visit(camera); !status) return status;
    }
    return {};
}

}  // namespace

std::optional<CameraPose> steered(const CameraState& camera, const Gesture& gesture) {
    if (camera.control == CameraControl::none) return std::nullopt;
    Rig rig(camera);
    const Point drag = camera.button == MouseButton::left ? gesture.left_drag : gesture.right_drag;
    if (drag != Point{}) turn(rig, camera.control, drag * camera.speed);
    if (camera.control != CameraControl::look) {
        if (gesture.pan != Point{}) slide(rig, camera, gesture.pan);
        if (gesture.wheel != 0) approach(rig, camera, gesture.wheel * camera.speed);
    }
    if (camera.control == CameraControl::fly) {
        const dvec3 travel = to_vector(gesture.travel) * flight_per_second * camera.speed;
        rig.move(rig.right() * travel.x + rig.sky * travel.y + rig.forward() * travel.z);
    }
    const CameraPose pose{
        {rig.position.x, rig.position.y, rig.position.z}, {rig.target.x, rig.target.y, rig.target.z}, rig.zoom};
    return pose == camera.pose ? std::nullopt : std::optional(pose);
}

Status steer_cameras(Pipeline& pipeline, const Frame& frame, const Gesture& gesture) {
    return for_each_camera(pipeline, frame, [&](const CameraState& camera) {
        const auto pose = steered(camera, gesture);
        return pose ? pipeline.steer(camera.name, pose) : Status{};
    });
}

Status release_cameras(Pipeline& pipeline, const Frame& frame) {
    return for_each_camera(pipeline, frame, [&](const CameraState& camera) { return pipeline.steer(camera.name, {}); });
}

}  // namespace weft::viewer
