#pragma once

#include "plan/graph_lowering.h"

namespace weft {

/// Gives values to the uniforms of one part of one draw.
class UniformBinder {
public:
    UniformBinder(GraphLowering& lowering, const PassAction& action, const RasterState& state, const DrawSite& site)
        : lowering_(lowering),
          formulas_(lowering.formulas()),
          action_(action),
          state_(state),
          site_(site),
          camera_(lowering.camera_of(action.pass.camera)) {}

    UniformBinding bind(const Uniform& uniform);
    Scalars value_of(Builtin builtin);

private:
    Scalars value_of(const UniformValue& value);
    Scalars value_of(LutValue named);
    Scalars value_of(CameraPart part, std::optional<Id<Camera>> id, Scalar aspect);
    Scalars own_camera(CameraPart part);
    Scalars model();
    Scalars previous(Scalars scalars);
    Scalar drawing_aspect(Id<Camera> camera);

    GraphLowering& lowering_;
    Formulas& formulas_;
    const PassAction& action_;
    const RasterState& state_;
    const DrawSite& site_;
    std::optional<Id<Camera>> camera_;
};

}  // namespace weft
