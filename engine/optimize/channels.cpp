#include "optimize/channels.h"

#include <bitset>

#include "base/reversed.h"

namespace weft {
namespace {

using Channels = std::bitset<4>;
using Needs = IdVector<Channels, Version>;

constexpr Channels every_channel{0b1111};
constexpr std::size_t alpha_bit = 3;

/// Of a target's channels, those that the shader's output has a bearing on.
Channels needed_of_shader(const Render& render, Channels needed, Format format) {
    for (std::size_t i = 0; i < needed.size(); ++i) {
        needed[i] = needed[i] && render.state.color_mask.at(i) && info(format).bits.at(i) > 0;
    }
    if (needed.any() && render.state.blend.enabled()) needed.set(alpha_bit);
    return needed;
}

void trim_outputs(Workspace& workspace, const Render& render, DrawCall& call, const Needs& needs) {
    Fragment* fragment = workspace.fragment_of(call);
    if (!fragment || fragment->form == Form::written) return;
    ir::Kernel& kernel = fragment->kernel;
    std::optional<double> work_before;
    for (std::size_t location = 0; location < kernel.results.colors.size(); ++location) {
        Channels needed;
        if (location < render.colors.size()) {
            const Id<Version> result = render.colors[location].result;
            needed = needed_of_shader(render, needs[result], workspace.layout_of(result).format);
        }
        for (std::size_t i = 0; i < needed.size(); ++i) {
            ir::Ref& channel = kernel.results.colors[location].at(i);
            if (needed[i] || kernel.code.value_of(channel)) continue;
            if (!work_before) work_before = workspace.cost.work(kernel);
            channel = kernel.code.constant(0);
        }
    }
    kernel.results.colors.resize(render.colors.size());
    if (!work_before) return;
    fragment->saving += *work_before - workspace.cost.work(kernel);
    workspace.attach(render, call, workspace.detach(call));
}

void note_reads(Workspace& workspace, const DrawCall& call, Needs& needs) {
    const Fragment* fragment = workspace.fragment_of(call);
    for (const SamplerBinding& sampler : call.samplers) {
        // The author's shader may read a channel that the kernel knows to be constant.
        const ir::ChannelRanges& ranges = workspace.ranges[sampler.version];
        for (std::size_t i = 0; i < ranges.size(); ++i) {
            if (ranges.at(i).is_point()) needs[sampler.version].set(i);
        }
        if (!fragment || is_used_earlier(call, sampler.driver_name)) needs[sampler.version] = every_channel;
    }
    if (!fragment) return;
    const ir::Code& code = fragment->kernel.code;
    for (const ir::Ref ref : live_nodes(fragment->kernel)) {
        if (code[ref].op != ir::Op::channel) continue;
        Channels& needed = needs[call.samplers[texture_of(code, code[ref])].version];
        needed = code[code[ref].operands[0]].op == ir::Op::gather ? every_channel : needed.set(code[ref].index);
    }
}

}  // namespace

void drop_unread_channels(Workspace& workspace) {
    Needs needs(workspace.plan.versions.size());
    for (const Id<Version> root : roots_of(workspace.plan)) needs[root] = every_channel;
    for (Step& step : reversed(workspace.plan.steps)) {
        if (const auto* resolve = std::get_if<Resolve>(&step.work)) {
            needs[resolve->source] |= needs[resolve->result];
            continue;
        }
        if (std::holds_alternative<Dispatch>(step.work)) {
            for (const Id<Version> version : read_by(step)) needs[version] = every_channel;
            continue;
        }
        auto& render = std::get<Render>(step.work);
        for (DrawCall& call : render.calls) {
            trim_outputs(workspace, render, call, needs);
            note_reads(workspace, call, needs);
        }
        for (const Target& target : render.colors) {
            if (render.state.blend.enabled() && needs[target.result].any()) needs[target.result].set(alpha_bit);
            if (target.over) needs[*target.over] |= needs[target.result];
        }
    }
}

}  // namespace weft
