#include "gl/prepared_step.h"

#include "gl/driver_limits.h"
#include "gl/numbers.h"
#include "gl/transfer.h"

namespace weft::opengl {
namespace {

/// Whether the last stage before the rasteriser gives points their size.
bool sizes_points(const Program& program) {
    bool sizes = false;
    for (const auto& shader : program) {
        if (shader->stage != Stage::fragment) sizes = shader->writes_point_size;
    }
    return sizes;
}

bool is_cleared_whole(const Target& target, Format format) {
    return target.clear && (target.clear_stencil || !has_stencil(format));
}

void clear_targets(StateCache& state, const Render& render, const PlanImages& images, const Numbers& numbers) {
    for (std::size_t i = 0; i < render.colors.size(); ++i) {
        if (const auto& color = render.colors[i].clear)
            clear_color(state, static_cast<int>(i), floats(*color, numbers));
    }
    if (!render.depth_stencil) return;
    const Target& target = *render.depth_stencil;
    std::optional<float> depth;
    std::optional<int> stencil;
    if (target.clear) depth = static_cast<float>(numbers[target.clear->front()]);
    if (has_stencil(images.surface(target.result)->layout().format)) {
        // Clearing the two together is quicker than keeping a stencil that nothing reads.
        if (depth && !target.over) stencil = 0;
        if (target.clear_stencil) stencil = saturate(numbers[*target.clear_stencil]);
    }
    clear_depth_stencil(state, depth, stencil);
}

}  // namespace

void Shared::sweep() {
    programs.sweep();
    geometry.sweep();
    uploads.sweep();
}

PreparedStep::PreparedStep(Shared& shared, const Plan& plan, const Step& step) : step_(&step) {
    check_driver_limits(plan, step, shared.device.capabilities);
    const auto* render = std::get_if<Render>(&step.work);
    if (!render) return;
    targets_ = targets_of(*render);
    if (render->state.stencil) shared.device.note_stencil_test();
    for (const DrawCall& call : render->calls) add_call(shared, plan, call);
}

void PreparedStep::add_call(Shared& shared, const Plan& plan, const DrawCall& call) {
    const auto program = shared.programs.get(call.program, label_of(plan, *step_));
    Call prepared{program, Geometry(shared.device, shared.geometry, plan, call, *program), sizes_points(call.program)};
    for (const UniformBinding& uniform : call.uniforms) {
        if (UniformCell* cell = program->uniforms().find(uniform)) prepared.uniforms.push_back({cell, &uniform.value});
    }
    for (const SamplerBinding& sampler : call.samplers) {
        const auto unit = program->unit_of(sampler.driver_name);
        if (!unit) continue;
        prepared.samplers.push_back({*unit, sampler.version, shared.device.samplers.get(sampler.sampling)});
        if (sampler.sampling.filter == Filter::mipmap) mipmapped_.push_back(sampler.version);
    }
    calls_.push_back(std::move(prepared));
}

std::size_t PreparedStep::run(Device& device, const PlanImages& images, const Numbers& numbers) {
    StateCache& state = device.state;
    if (const auto* resolve = std::get_if<Resolve>(&step_->work)) {
        convert(state, *images.surface(resolve->source), *images.surface(resolve->result));
        return 0;
    }
    if (targets_.empty()) return 0;

    const auto& render = std::get<Render>(step_->work);
    state.set_srgb_conversion(true);
    for (const Id<Version> version : mipmapped_) images.surface(version)->update_mipmaps(state);
    bind_targets(device, images);
    clear_targets(state, render, images, numbers);
    if (calls_.empty()) return 0;

    state.set_srgb_conversion(true);
    state.set_raster(render.state, numbers);
    std::size_t draw_calls = 0;
    for (Call& call : calls_) draw_calls += draw(call, state, images, numbers);
    return draw_calls;
}

/// Each first gets what it is drawn over.
void PreparedStep::bind_targets(Device& device, const PlanImages& images) const {
    std::array<Surface*, most_color_targets + 1> surfaces;
    std::size_t count = 0;
    for (const Target* target : targets_) {
        Surface* surface = surfaces[count++] = images.surface(target->result);
        Surface* over = target->over ? images.surface(*target->over) : surface;
        if (over != surface && !is_cleared_whole(*target, surface->layout().format))
            copy(device.state, *over, *surface);
        surface->touch();
    }
    device.state.draw_to(device.pool.framebuffer({surfaces.data(), count}));
}

std::size_t PreparedStep::draw(Call& call, StateCache& state, const PlanImages& images, const Numbers& numbers) {
    state.use_program(call.program->handle());
    state.set_program_point_size(call.sizes_points);
    Uniforms& uniforms = call.program->uniforms();
    for (const BoundUniform& uniform : call.uniforms) uniforms.set(*uniform.cell, *uniform.value, numbers);
    uniforms.bind_blocks(state);
    for (const BoundSampler& bound : call.samplers) {
        state.bind_texture(bound.unit, images.texture(bound.version), bound.sampler);
    }
    return call.geometry.draw(state, numbers);
}

}  // namespace weft::opengl
