#include "plan/step.h"

#include <algorithm>

namespace weft {
namespace {

template <class RenderType>
auto collect_targets(RenderType& render) {
    std::vector<decltype(render.colors.data())> targets;
    targets.reserve(render.colors.size() + 1);
    for (auto& color : render.colors) targets.push_back(&color);
    if (render.depth_stencil) targets.push_back(&*render.depth_stencil);
    return targets;
}

template <class TargetType, class StepType>
std::vector<TargetType*> collect_step_targets(StepType& step) {
    if (auto* gather = std::get_if<Gather>(&step.work)) return {&gather->target};
    std::vector<TargetType*> targets;
    if (auto* render = std::get_if<Render>(&step.work)) {
        targets = collect_targets(*render);
        for (auto& store : render->stores) targets.push_back(&store);
    }
    if (auto* dispatch = std::get_if<Dispatch>(&step.work)) {
        for (auto& target : dispatch->targets) targets.push_back(&target);
    }
    return targets;
}

template <class CallType, class StepType>
std::vector<CallType*> collect_calls(StepType& step) {
    if (auto* dispatch = std::get_if<Dispatch>(&step.work)) return {&dispatch->call};
    std::vector<CallType*> calls;
    if (auto* render = std::get_if<Render>(&step.work)) {
        for (auto& call : render->calls) calls.push_back(&call);
    }
    return calls;
}

}  // namespace

std::vector<const Target*> targets_of(const Render& render) { return collect_targets(render); }

std::vector<Target*> targets_of(Render& render) { return collect_targets(render); }

std::vector<const Target*> targets_of(const Step& step) { return collect_step_targets<const Target>(step); }
std::vector<Target*> targets_of(Step& step) { return collect_step_targets<Target>(step); }

std::vector<const ProgramCall*> calls_of(const Step& step) { return collect_calls<const ProgramCall>(step); }
std::vector<ProgramCall*> calls_of(Step& step) { return collect_calls<ProgramCall>(step); }

std::vector<Access> accesses_of(const Step& step) {
    if (const auto* resolve = std::get_if<Resolve>(&step.work)) return {{resolve->source, Barrier::framebuffer}};
    std::vector<Access> accesses;
    if (const auto* gather = std::get_if<Gather>(&step.work)) {
        for (const Gather::Piece& piece : gather->pieces) {
            if (piece.source) accesses.push_back({*piece.source, Barrier::framebuffer});
        }
    }
    const auto add_readonly = [&](const std::vector<StorageBinding>& bindings, Barrier by) {
        for (const StorageBinding& binding : bindings) {
            if (!binding.writes) accesses.push_back({binding.version, by});
        }
    };
    for (const ProgramCall* call : calls_of(step)) {
        for (const SamplerBinding& sampler : call->samplers)
            accesses.push_back({sampler.version, Barrier::texture_fetch,
                                sampler.sampling.filter == Filter::mipmap && !sampler.sampling.written_levels});
        add_readonly(call->images, Barrier::image_access);
        add_readonly(call->blocks, Barrier::storage);
    }
    const auto* render = std::get_if<Render>(&step.work);
    if (!render) return accesses;
    for (const DrawCall& call : render->calls) {
        if (call.command) accesses.push_back({*call.command, Barrier::command});
        for (const VertexBinding& input : call.vertex_inputs) {
            if (const auto* stored = std::get_if<StoredAttribute>(&input.source))
                accesses.push_back({stored->version, Barrier::vertices});
        }
    }
    return accesses;
}

std::vector<Id<Version>> sampled_by(const Step& step) {
    std::vector<Id<Version>> versions;
    for (const Access& access : accesses_of(step)) versions.push_back(access.version);
    return versions;
}

std::vector<Id<Version>> read_by(const Step& step) {
    std::vector<Id<Version>> versions = sampled_by(step);
    for (const Target* target : targets_of(step)) {
        if (target->over) versions.push_back(*target->over);
    }
    return versions;
}

std::vector<Id<Version>> written_by(const Step& step) {
    if (const auto* resolve = std::get_if<Resolve>(&step.work)) return {resolve->result};
    std::vector<Id<Version>> versions;
    for (const Target* target : targets_of(step)) versions.push_back(target->result);
    return versions;
}

bool shades_every_pixel(const Render& render, Extent size) {
    if (!render.full_screen) return false;
    const RasterState& state = render.state;
    const std::array<Scalar, 4> whole{Scalar{0}, Scalar{0}, Scalar{1.0 * size.width}, Scalar{1.0 * size.height}};
    const Cull hides_triangle = state.front_face == FrontFace::ccw ? Cull::front : Cull::back;
    const auto always_passes = [](const StencilState& face) { return face.mode.test == Compare::always; };
    return state.viewport == whole && state.cull != hides_triangle && state.polygon == PolygonMode::fill &&
           state.depth_test == Compare::always &&
           (!state.stencil || std::all_of(state.stencil->begin(), state.stencil->end(), always_passes)) &&
           !render.calls.front().program.back()->discards;
}

bool overwrites(const Render& render, const ImageLayout& target) {
    const ColorMask& mask = render.state.color_mask;
    return shades_every_pixel(render, target.size) && !render.state.blend.enabled() &&
           std::all_of(mask.begin(), mask.begin() + channel_count(target.format), [](bool on) { return on; });
}

}  // namespace weft
