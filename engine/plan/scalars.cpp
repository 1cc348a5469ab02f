#include "plan/plan.h"

namespace weft {

Scalars live_scalars_of(const Plan& plan, const Step& step) {
    Scalars live;
    const auto add = [&](std::span<const Scalar> scalars) {
        for (const Scalar& scalar : scalars) {
            if (!scalar.is_constant()) live.push_back(scalar);
        }
    };
    for (const Target* target : targets_of(step)) {
        if (target->clear) add(*target->clear);
        if (target->clear_stencil) add({&*target->clear_stencil, 1});
    }
    for (const ProgramCall* call : calls_of(step)) {
        for (const UniformBinding& uniform : call->uniforms) add(uniform.value);
    }
    for (const Id<Version> version : read_by(step)) {
        if (const auto* declared = std::get_if<Version::Declared>(&plan.versions[version].origin))
            add(declared->arguments);
    }
    if (const auto* dispatch = std::get_if<Dispatch>(&step.work)) add(dispatch->groups);
    if (const auto* gather = std::get_if<Gather>(&step.work)) add(gather->clear);
    const auto* render = std::get_if<Render>(&step.work);
    if (!render) return live;
    const RasterState& state = render->state;
    add(state.viewport);
    add(state.blend_constant);
    add(state.depth_bias);
    if (state.stencil) add(std::array{state.stencil->front().ref, state.stencil->back().ref});
    for (const DrawCall& call : render->calls) {
        add(std::array{call.instances, call.pose.time});
        if (call.depth_row) add(*call.depth_row);

        for (const VertexBinding& input : call.vertex_inputs) {
            if (const auto* data = std::get_if<Id<InstanceData>>(&input.source))
                add(plan.instance_data[*data].arguments);
            if (const auto* posed = std::get_if<PosedAttribute>(&input.source)) add({&posed->time, 1});
        }
    }
    return live;
}

}  // namespace weft
