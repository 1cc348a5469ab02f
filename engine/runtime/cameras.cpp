#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "runtime/codes.h"
#include "runtime/pipeline_state.h"
#include "weft/pipeline.h"

namespace weft {
namespace {

CameraState camera_state(Id<Camera> id, const LoadedGraph& loaded, const Scope& scope) {
    const auto number = [&](const Value& value) { return scope.evaluate(value, 0).front().value; };
    const auto point = [&](const Value& value) {
        const Scalars scalars = scope.evaluate(value, 0);
        return std::array{scalars.at(0).value, scalars.at(1).value, scalars.at(2).value};
    };
    const Camera& camera = loaded.graph->cameras[id];
    return {.name = camera.name,
            .control = camera.control.value_or(id.index == 0 && !camera.cube && !names_iteration(camera.position)
                                                   ? CameraControl::orbit
                                                   : CameraControl::none),
            .button = camera.button,
            .speed = camera.speed,
            .pose = loaded.poses[id].value_or(CameraPose{point(camera.position), point(camera.target)}),
            .up = point(camera.up),
            .fov = number(camera.fov),
            .ortho_height = camera.ortho_height ? std::optional(number(camera.ortho_height)) : std::nullopt};
}

bool is_usable_pose(const CameraPose& pose) {
    const auto is_finite = [](double number) { return std::isfinite(number); };
    return std::ranges::all_of(pose.position, is_finite) && std::ranges::all_of(pose.target, is_finite) &&
           is_finite(pose.zoom) && pose.zoom > 0;
}

}  // namespace

Result<std::vector<CameraState>> Pipeline::cameras(const Frame& frame) {
    return guarded([&](Diagnostics& diagnostics) {
        std::vector<CameraState> states;
        const LoadedGraph& loaded = state_->loaded();
        if (loaded.poses.empty()) return states;
        const EvaluatedGraph evaluated = state_->evaluate(state_->isolated_frame(frame), diagnostics);
        for (const Id<Camera> id : loaded.poses.ids())
            states.push_back(camera_state(id, loaded, evaluated.structure.scope));
        return states;
    });
}

Status Pipeline::steer(std::string_view camera, const std::optional<CameraPose>& pose) {
    return guarded([&](Diagnostics&) { state_->steer(camera, pose); });
}

void PipelineState::steer(std::string_view camera, const std::optional<CameraPose>& pose) {
    const Id<Camera> id = loaded().find_camera(camera);
    if (pose && !is_usable_pose(*pose)) {
        throw Failure(code::bad_setting, {},
                      fmt::format("a pose for '{}' needs finite numbers and a zoom above 0", camera));
    }
    edit().poses[id] = pose;
}

}  // namespace weft
