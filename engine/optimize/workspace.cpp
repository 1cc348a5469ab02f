#include "optimize/workspace.h"

#include <algorithm>

#include "optimize/driver/storage.h"

namespace weft {

Workspace::Workspace(Plan lowered, const OptimizerOptions& chosen, ir::ListingCache& listings)
    : plan(std::move(lowered)), options(chosen), driver(*chosen.driver), cost(driver.prices()), listings_(listings) {
    for (const Version& version : plan.versions)
        ranges.add(version.layout.is_buffer() || is_integer(version.layout.image().format)
                       ? ir::ChannelRanges{}
                       : ranges_of(version.layout.image().format));
}

Formulas& Workspace::formulas() {
    // The lowered plan shares its formulas with whoever evaluated the graph.
    if (!own_formulas_) plan.formulas = own_formulas_ = std::make_shared<Formulas>(*plan.formulas);
    return *own_formulas_;
}

ir::Lifted Workspace::lift(const Render& render, const DrawCall& call, ir::Lifting lifting) {
    // This bounds the time and memory that one shader takes, in SPIR-V instructions run.
    ir::Environment environment{.effort_limit = 300'000};
    if (lifting == ir::Lifting::specialised) {
        environment.unroll_limit = unroll_limit;
        environment.skippable_unroll_limit = cost.skippable_unroll_limit();
    } else if (lifting == ir::Lifting::verbatim_unrolled) {
        environment.unroll_limit = environment.skippable_unroll_limit = 1000;
    } else {
        // Every driver unrolls so short a loop itself, as over a vector's components.
        environment.round_limit = 4;
        environment.unroll_limit = environment.skippable_unroll_limit = 200;
    }
    for (const auto& [name, version, sampling] : call.samplers) {
        environment.textures.push_back({layout_of(version), sampling, ranges[version]});
    }
    const std::optional<ir::Planes> planes = planes_of(render, call);
    return ir::lift({.shader = listings_.get(call.program.back()),
                     .call = call,
                     .lifting = lifting,
                     .raster = raster_of(render),
                     .color_count = render.colors.size(),
                     .planes = planes ? &*planes : nullptr,
                     .environment = std::move(environment)});
}

std::optional<ir::Planes> Workspace::planes_of(const Render& render, const DrawCall& call) {
    if (render.state.polygon != PolygonMode::fill) return std::nullopt;
    if (render.full_screen && !call.program.back()->reads_fixed_varyings) {
        return ir::Planes{{"v_texcoord", {ir::Plane{0, 1, 0}, ir::Plane{0, 0, 1}}}};
    }
    if (call.mesh != full_screen_triangle() || call.program.size() != 2) return std::nullopt;
    return follow_corners(listings_.get(call.program.front()), call);
}

Fragment* Workspace::per_pixel_fragment(const Step& step) const {
    const auto* render = std::get_if<Render>(&step.work);
    if (!render || render->calls.size() != 1) return nullptr;
    Fragment* fragment = render->calls[0].fragment.get();
    if (!fragment || !fragment->plain_triangle) return nullptr;
    const auto [size, viewport, free_size] = raster_of(*render);
    const bool whole = viewport == std::array<double, 4>{0, 0, 1.0 * size.width, 1.0 * size.height} &&
                       layout_of(targets_of(*render)[0]->result).samples == 1;
    return whole ? fragment : nullptr;
}

ir::Raster Workspace::raster_of(const Render& render) const {
    const ImageLayout& layout = layout_of(targets_of(render).at(0)->result);
    ir::Raster raster{.target = layout.size, .free_size = layout.free_size.has_value()};
    const auto& [x, y, width, height] = render.state.viewport;
    if (fastest_pace(render.state.viewport) == Pace::constant && width.value > 0 && height.value > 0) {
        raster.viewport = {x.value, y.value, width.value, height.value};
    }
    return raster;
}

double Workspace::pixels_of(const Render& render) const {
    const auto [size, viewport, free_size] = raster_of(render);
    const auto whole = static_cast<double>(size.area());
    const double covered = viewport ? std::min(whole, (*viewport)[2] * (*viewport)[3]) : whole;
    return covered / static_cast<double>(std::max<std::size_t>(render.calls.size(), 1));
}

bool Workspace::is_written(Id<Version> version) const {
    return std::holds_alternative<Version::Written>(plan.versions[version].origin);
}

std::string Workspace::name_of(Id<Version> version) const { return "'" + plan.versions[version].name + "'"; }

std::string Workspace::name_of(const Step& step) const {
    if (std::holds_alternative<Gather>(step.work)) return "a step";
    return step.passes.empty() ? "a copy or resolve" : "'" + plan.passes[step.passes.back()].name + "'";
}

void Workspace::note(std::string optimisation, bool applied, const Step& step, std::string reason) {
    if (step.passes.empty()) return;
    plan.decisions.push_back({std::move(optimisation), applied, step.passes, std::move(reason)});
}

const char* beyond_kernels(const Render& render) {
    if (!render.stores.empty()) return "it stores to an image or a buffer";
    for (const DrawCall& call : render.calls) {
        if (!call.blocks.empty()) return "it reads a storage block";
        if (!call.images.empty() || !call.program.back()->images.empty()) return "it has an image uniform";
    }
    return render.state.each_target.empty() ? nullptr : "its targets differ in their blends or masks";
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
