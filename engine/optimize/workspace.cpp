#include "optimize/workspace.h"

#include <algorithm>

#include "optimize/storage.h"

namespace weft {

Workspace::Workspace(Plan lowered, const OptimizerOptions& chosen)
    : plan(std::move(lowered)), options(chosen), cost(chosen) {
    for (const Version& version : plan.versions) ranges.add(ranges_of(version.layout.format));
}

Fragment* Workspace::fragment_of(const DrawCall& call) {
    const auto found = fragments_.find(call.program.back());
    return found == fragments_.end() ? nullptr : &found->second;
}

Fragment* Workspace::per_pixel_fragment(const Step& step) {
    const auto* render = std::get_if<Render>(&step.work);
    if (!render || !render->full_screen) return nullptr;
    Fragment* fragment = fragment_of(render->calls[0]);
    const auto [size, viewport] = raster_of(*render);
    const bool whole = viewport == std::array<double, 4>{0, 0, 1.0 * size.width, 1.0 * size.height} &&
                       render->state.polygon == PolygonMode::fill &&
                       layout_of(targets_of(*render)[0]->result).samples == 1;
    return whole && fragment && fragment->plain_triangle && fragment->form != Form::written ? fragment : nullptr;
}

void Workspace::attach(const Render& render, DrawCall& call, Fragment fragment) {
    if (fragment.form != Form::written) drop_unread_samplers(call, fragment);
    std::vector<Extent> sizes;
    sizes.reserve(call.samplers.size());
    for (const SamplerBinding& sampler : call.samplers) sizes.push_back(layout_of(sampler.version).size);
    fragment.reads = find_reads(fragment.kernel, raster_of(render), sizes);

    const auto stand_in = std::make_shared<Shader>();
    stand_in->discards = fragment.kernel.code.value_of(fragment.kernel.results.discarded) != 0;
    call.program.back() = stand_in;
    fragments_.emplace(stand_in, std::move(fragment));
}

Fragment Workspace::detach(const DrawCall& call) { return std::move(fragments_.extract(call.program.back()).mapped()); }

void Workspace::drop_unread_samplers(DrawCall& call, Fragment& fragment) const {
    std::vector<bool> read(call.samplers.size());
    for (const ir::Ref ref : live_nodes(fragment.kernel)) {
        if (fragment.kernel.code[ref].op == ir::Op::texture) read[fragment.kernel.code[ref].index] = true;
    }
    std::vector<SamplerBinding> kept;
    std::vector<std::uint32_t> new_index;
    for (std::size_t i = 0; i < read.size(); ++i) {
        const SamplerBinding& sampler = call.samplers[i];
        new_index.push_back(kept.size());
        const bool may_drop = fragment.form == Form::generated || is_written(sampler.version);
        if (read[i] || !may_drop || is_used_earlier(call, sampler.driver_name)) kept.push_back(sampler);
    }
    if (kept.size() == call.samplers.size()) return;
    call.samplers = std::move(kept);
    fragment.form = Form::generated;
    rebuild(fragment.kernel, [&](ir::Code& code, const ir::Node& node) -> std::optional<ir::Ref> {
        if (node.op != ir::Op::texture) return std::nullopt;
        return code.leaf(node.op, node.type, new_index[node.index], node.range);
    });
}

ir::Raster Workspace::raster_of(const Render& render) const {
    ir::Raster raster{layout_of(targets_of(render).at(0)->result).size};
    const auto& [x, y, width, height] = render.state.viewport;
    if (fastest_pace(render.state.viewport) == Pace::constant && width.value > 0 && height.value > 0) {
        raster.viewport = {x.value, y.value, width.value, height.value};
    }
    return raster;
}

double Workspace::pixels_of(const Render& render) const {
    const auto [size, viewport] = raster_of(render);
    const auto whole = static_cast<double>(size.area());
    const double covered = viewport ? std::min(whole, (*viewport)[2] * (*viewport)[3]) : whole;
    return covered / static_cast<double>(std::max<std::size_t>(render.calls.size(), 1));
}

bool Workspace::is_written(Id<Version> version) const {
    return std::holds_alternative<Version::Written>(plan.versions[version].origin);
}

std::string Workspace::name_of(Id<Version> version) const { return "'" + plan.versions[version].name + "'"; }

std::string Workspace::name_of(const Step& step) const {
    return step.passes.empty() ? "a copy or resolve" : "'" + plan.passes[step.passes.back()].name + "'";
}

void Workspace::note(std::string optimisation, bool applied, const Step& step, std::string reason) {
    if (step.passes.empty()) return;
    plan.decisions.push_back({std::move(optimisation), applied, step.passes, std::move(reason)});
}

bool is_used_earlier(const DrawCall& call, const std::string& driver_name) {
    const auto is_it = [&](const ShaderVariable& variable) {
        return variable.used && variable.driver_name == driver_name;
    };
    return std::any_of(call.program.begin(), call.program.end() - 1, [&](const auto& shader) {
        return std::ranges::any_of(shader->uniforms, is_it) || std::ranges::any_of(shader->samplers, is_it);
    });
}

}  // namespace weft
