#include <algorithm>
#include <bitset>

#include "base/reversed.h"
#include "optimize/passes/passes.h"

namespace weft {
namespace {

using Channels = std::bitset<4>;
using Needs = IdVector<Channels, Version>;

constexpr Channels every_channel{0b1111};
constexpr std::size_t alpha_bit = 3;

/// Gives those of a target's channels that the shader's output has a bearing on.
Channels needed_of_shader(const Render& render, Channels needed, Format format) {
    for (std::size_t i = 0; i < needed.size(); ++i) {
        needed[i] = needed[i] && render.state.color_mask.at(i) && info(format).bits.at(i) > 0;
    }
    if (needed.any() && render.state.blend.enabled()) needed.set(alpha_bit);
    return needed;
}

void trim_outputs(const Workspace& workspace, const Render& render, Fragment& fragment, const Needs& needs) {
    std::optional<ir::Kernel> trimmed;
    for (std::size_t location = 0; location < fragment.kernel().results.colors.size(); ++location) {
        Channels needed;
        if (location < render.colors.size()) {
            const Id<Version> result = render.colors[location].result;
            needed = needed_of_shader(render, needs[result], workspace.layout_of(result).format);
        }
        for (std::size_t i = 0; i < needed.size(); ++i) {
            if (!needed[i]) fragment.unread_channels.emplace(location, i);
            const ir::Node& node = fragment.kernel().code[fragment.kernel().results.colors[location].at(i)];
            if (needed[i] || fragment.kernel().code.value_of(fragment.kernel().results.colors[location].at(i)))
                continue;
            if (!trimmed) trimmed = fragment.kernel();
            // A reader may ignore a channel only because of its range, so the constant must be within that.
            const double middle = node.range.is_finite() ? (node.range.low + node.range.high) / 2
                                                         : std::clamp(0.0, node.range.low, node.range.high);
            trimmed->results.colors[location].at(i) = trimmed->code.constant(node.range.contains(0) ? 0 : middle);
        }
    }
    if (!trimmed) return;
    trimmed->results.colors.resize(render.colors.size());
    fragment.saving += workspace.cost.work(fragment.kernel()) - workspace.cost.work(*trimmed);
    fragment.set_kernel(*std::move(trimmed));
}

void note_reads(const DrawCall& call, Needs& needs) {
    const Fragment* fragment = call.fragment.get();
    for (const StorageBinding& image : call.images) needs[image.version] = every_channel;
    for (const SamplerBinding& sampler : call.samplers) {
        if (!fragment || is_used_earlier(call, sampler.driver_name)) needs[sampler.version] = every_channel;
    }
    if (!fragment) return;
    const ir::Code& code = fragment->kernel().code;
    for (const ir::Ref ref : fragment->live_nodes()) {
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
        if (!std::holds_alternative<Render>(step.work)) {
            for (const Id<Version> version : read_by(step)) needs[version] = every_channel;
            continue;
        }
        auto& render = std::get<Render>(step.work);
        for (const Target& store : render.stores) {
            if (store.over) needs[*store.over] = every_channel;
        }
        for (DrawCall& call : render.calls) {
            if (call.fragment) trim_outputs(workspace, render, *call.fragment, needs);
            note_reads(call, needs);
        }
        for (const Target& target : render.colors) {
            if (render.state.blend.enabled() && needs[target.result].any()) needs[target.result].set(alpha_bit);
            if (target.over) needs[*target.over] |= needs[target.result];
        }
    }
}

}  // namespace weft
