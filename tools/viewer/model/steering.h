#pragma once

#include <array>
#include <optional>

#include <weft/pipeline.h>

#include "viewer/model/geometry.h"

namespace weft::viewer {

/// A Gesture is what the user did in one frame. Drags are in heights of the picture, rightwards and downwards.
struct Gesture {
    Point left_drag;
    Point right_drag;
    Point pan;
    double wheel = 0;  ///< This counts notches away from the user.
    /// These are the seconds for which the keys for right, up and forward were down.
    std::array<double, 3> travel{};

    bool operator==(const Gesture&) const = default;
};

/// Returns where a gesture takes a camera, or nothing if its `control` makes no use of it.
std::optional<CameraPose> steered(const CameraState& camera, const Gesture& gesture);

/// Steers each of a pipeline's cameras that answers to the gesture.
Status steer_cameras(Pipeline& pipeline, const Frame& frame, const Gesture& gesture);
/// Gives each camera back to the graph.
Status release_cameras(Pipeline& pipeline, const Frame& frame);

}  // namespace weft::viewer
