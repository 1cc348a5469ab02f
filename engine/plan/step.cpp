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

}  // namespace

std::vector<const Target*> targets_of(const Render& render) { return collect_targets(render); }

std::vector<Target*> targets_of(Render& render) { return collect_targets(render); }

std::vector<Id<Version>> sampled_by(const Step& step) {
    if (const auto* resolve = std::get_if<Resolve>(&step.work)) return {resolve->source};
    std::vector<Id<Version>> versions;
    for (const DrawCall& call : std::get<Render>(step.work).calls) {
        for (const SamplerBinding& sampler : call.samplers) versions.push_back(sampler.version);
    }
    return versions;
}

std::vector<Id<Version>> read_by(const Step& step) {
    std::vector<Id<Version>> versions = sampled_by(step);
    if (const auto* render = std::get_if<Render>(&step.work)) {
        for (const Target* target : targets_of(*render)) {
            if (target->over) versions.push_back(*target->over);
        }
    }
    return versions;
}

std::vector<Id<Version>> written_by(const Step& step) {
    if (const auto* resolve = std::get_if<Resolve>(&step.work)) return {resolve->result};
    std::vector<Id<Version>> versions;
    for (const Target* target : targets_of(std::get<Render>(step.work))) versions.push_back(target->result);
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
