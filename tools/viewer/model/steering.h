#pragma once

#include <array>
#include <optional>

#include <weft/pipeline.h>

#include "viewer/model/geometry.h"

namespace weft::viewer {

/// What the user's hands did in one frame. Drags are in heights of the picture, rightwards and downwards.
struct Gesture {
    Point left_drag;
    Point right_drag;
    Point pan;
    double wheel = 0;  ///< Notches away from the user.
    /// Seconds for which keys were held to go right, up and forward.
    std::array<double, 3> travel{};

    bool operator==(const Gesture&) const = default;
};

/// Where a gesture takes a camera, or nothing if its `control` makes no use of it.
std::optional<CameraPose> steered(const CameraState& camera, const Gesture& gesture);

/// Steers each of a pipeline's cameras that answers to the gesture.
Status steer_cameras(Pipeline& pipeline, const Frame& frame, const Gesture& gesture);
/// Gives each camera back to the graph.
Status release_cameras(Pipeline& pipeline, const Frame& frame);

}  // namespace weft::viewer
