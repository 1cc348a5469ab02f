#pragma once

#include <memory>
#include <optional>

#include "assets/mesh/posing.h"
#include "gl/context/object.h"
#include "plan/step.h"

namespace weft::opengl {

/// A PoseClock is an animation at one of a plan's times. The parts of a model share it, so its nodes are posed once.
class PoseClock {
public:
    PoseClock(std::shared_ptr<const Rig> rig, const Animation& animation)
        : rig_(std::move(rig)), animation_(animation) {}

    const Pose& at(double time);

private:
    std::shared_ptr<const Rig> rig_;
    const Animation& animation_;
    std::optional<double> time_;
    Pose pose_;
};

/// A PosedBuffer holds a part's vertices at one of a plan's times. The passes that draw the part share it, so a shadow
/// pass and a colour pass pose it once. It depends on nothing but that time, so frames may come in any order.
class PosedBuffer {
public:
    PosedBuffer(std::shared_ptr<const PartRig> part, std::shared_ptr<PoseClock> clock)
        : part_(std::move(part)), clock_(std::move(clock)) {}

    /// Returns the buffer of one attribute, which is posed from then on.
    Handle require(PosedAttribute::Kind kind);
    /// Poses and uploads the vertices, unless they are at that time already.
    void update(double time);
    /// Returns the centre of the box around the vertices, as of the last `update`.
    glm::vec3 center() const;

private:
    std::shared_ptr<const PartRig> part_;
    std::shared_ptr<PoseClock> clock_;
    Directions wanted_{false, false};
    std::optional<double> time_;
    Vertices vertices_;
    Object<Kind::buffer> positions_, normals_, tangents_;
};

}  // namespace weft::opengl
