#include "gl/execute/prepared_step.h"

#include <algorithm>

#include "gl/context/numbers.h"
#include "gl/driver/driver_limits.h"
#include "gl/resources/transfer.h"
#include "weft/context.h"

namespace weft::opengl {
namespace {

/// Returns whether the last stage before the rasteriser gives points their size.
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

void clear_targets(StateCache& state, const Render& render, const PlanResources& resources, const Numbers& numbers) {
    for (std::size_t i = 0; i < render.colors.size(); ++i) {
        if (const auto& color = render.colors[i].clear)
            clear_color(state, static_cast<int>(i), resources.image(render.colors[i].result).layout().format,
                        clear_value(*color, numbers));
    }
    if (!render.depth_stencil) return;
    const Target& target = *render.depth_stencil;
    std::optional<float> depth;
    std::optional<int> stencil;
    if (target.clear) depth = static_cast<float>(numbers[target.clear->front()]);
    if (has_stencil(resources.image(target.result).layout().format)) {
        // Clearing the two together is quicker than keeping a stencil that nothing reads.
        if (depth && !target.over) stencil = 0;
        if (target.clear_stencil) stencil = saturate(numbers[*target.clear_stencil]);
    }
    clear_depth_stencil(state, depth, stencil);
}

MemoryBarrierMask bit_of(Barrier barrier) {
    switch (barrier) {
        case Barrier::texture_fetch: return GL_TEXTURE_FETCH_BARRIER_BIT;
        case Barrier::image_access: return GL_SHADER_IMAGE_ACCESS_BARRIER_BIT;
        case Barrier::framebuffer: return GL_FRAMEBUFFER_BARRIER_BIT;
        case Barrier::texture_update: return GL_TEXTURE_UPDATE_BARRIER_BIT;
        case Barrier::storage: return GL_SHADER_STORAGE_BARRIER_BIT;
        case Barrier::vertices: return GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT;
        case Barrier::command: return GL_COMMAND_BARRIER_BIT;
        case Barrier::buffer_update: break;
    }
    return GL_BUFFER_UPDATE_BARRIER_BIT;
}

void wait_for(const std::set<Barrier>& barriers) {
    if (barriers.empty()) return;
    MemoryBarrierMask mask = GL_NONE_BIT;
    for (const Barrier barrier : barriers) mask |= bit_of(barrier);
    glMemoryBarrier(mask);
}

void clear_stores(StateCache& state, std::span<const Target> stores, const PlanResources& resources,
                  const Numbers& numbers) {
    for (const Target& target : stores) {
        if (target.clear) clear(state, resources.image(target.result), clear_value(*target.clear, numbers));
    }
}

/// What fragment shaders store may be read next in any way, so on llvmpipe it is waited for at once.
void finish_stores(const Render& render, const PlanResources& resources) {
    wait_for(render.after);
    for (const Target& store : render.stores) {
        QueuedDraws& draws = resources.is_buffer(store.result) ? resources.buffer(store.result).queued_draws()
                                                               : resources.queued_draws(store.result);
        draws.add();
        draws.wait();
    }
}

void gather_pieces(const Gather& gather, StateCache& state, const PlanResources& resources, const Numbers& numbers) {
    GpuImage& whole = resources.image(gather.target.result);
    for (const auto& [source, from, to] : gather.pieces) {
        if (!source) {
            clear(state, {whole, to}, clear_value(gather.clear, numbers));
        } else if (GpuImage& image = resources.image(*source); &image != &whole) {
            copy(state, {image, from}, {whole, to});
        }
    }
}

}  // namespace

void Shared::sweep() {
    programs.sweep();
    geometry.sweep();
    uploads.sweep();
}

PreparedStep::PreparedStep(Shared& shared, const Plan& plan, const Step& step)
    : step_(&step), targets_(targets_of(step)) {
    check_driver_limits(plan, step, shared.device.capabilities);
    for (const Access& access : accesses_of(step)) {
        if (access.mipmapped) mipmapped_.push_back(access.version);
    }
    const auto prepare = [&](const ProgramCall& call) {
        return PreparedCall(shared.device, shared.programs.get(call.program, label_of(plan, step)), plan, call);
    };
    if (const auto* dispatch = std::get_if<Dispatch>(&step.work)) compute_ = prepare(dispatch->call);
    const auto* render = std::get_if<Render>(&step.work);
    if (!render) return;
    if (render->state.stencil) shared.device.note_stencil_test();
    for (const DrawCall& call : render->calls) {
        PreparedCall prepared = prepare(call);
        Geometry geometry(shared.device, shared.geometry, plan, call, prepared.program());
        draws_.push_back({std::move(prepared), std::move(geometry), sizes_points(call.program)});
    }
}

std::size_t PreparedStep::run(Device& device, const PlanResources& resources, const Numbers& numbers) {
    StateCache& state = device.state;
    if (const auto* resolve = std::get_if<Resolve>(&step_->work)) {
        convert(state, resources.image(resolve->source), resources.image(resolve->result));
        return 0;
    }
    if (targets_.empty()) return 0;

    state.set_srgb_conversion(true);
    for (const Id<Version> version : mipmapped_) resources.image(version).update_mipmaps(state);
    fill_targets(state, resources);
    if (const auto* drawn = std::get_if<Render>(&step_->work)) return render(*drawn, device, resources, numbers);
    if (const auto* gather = std::get_if<Gather>(&step_->work)) {
        gather_pieces(*gather, state, resources, numbers);
    } else {
        dispatch(std::get<Dispatch>(step_->work), state, resources, numbers);
    }
    return 0;
}

/// Copies into each target the version that it is drawn over, unless that is there already.
void PreparedStep::fill_targets(StateCache& state, const PlanResources& resources) const {
    for (const Target* target : targets_) {
        const Id<Version> over = target->over.value_or(target->result);
        if (resources.is_buffer(target->result)) {
            GpuBuffer& buffer = resources.buffer(target->result);
            if (&resources.buffer(over) != &buffer) copy(resources.buffer(over), buffer);
            continue;
        }
        GpuImage& image = resources.image(target->result);
        if (&resources.image(over) != &image && !is_cleared_whole(*target, image.layout().format)) {
            // A target that is drawn in place is one part of its image, and is drawn over a plain one.
            resources.image(over).layout() == image.layout()
                ? copy(state, resources.image(over), image)
                : copy(state, resources.surface(over), resources.surface(target->result));
        }
        image.touch();
    }
}

std::size_t PreparedStep::render(const Render& render, Device& device, const PlanResources& resources,
                                 const Numbers& numbers) {
    StateCache& state = device.state;
    clear_stores(state, render.stores, resources, numbers);
    std::array<Surface, most_color_targets + 1> surfaces;
    const std::size_t count = targets_.size() - render.stores.size();
    for (std::size_t i = 0; i < count; ++i) surfaces.at(i) = resources.surface(targets_[i]->result);
    state.draw_to(device.pool.framebuffer({surfaces.data(), count}));
    clear_targets(state, render, resources, numbers);
    if (draws_.empty()) return 0;

    state.set_srgb_conversion(true);
    device.set_raster(render.state, numbers, render.colors.size());
    std::size_t draw_calls = 0;
    sort_blended_draws(render, numbers);
    for (const auto& [nearness, index] : order_) {
        PreparedDraw& draw = draws_[index];
        state.set_cull(render.calls[index].double_sided ? Cull::none : render.state.cull);
        draw.call.bind(state, resources, numbers);
        state.set_program_point_size(draw.sizes_points);
        wait_for(render.before);
        draw_calls += draw.geometry.draw(state, resources, numbers);
    }
    finish_stores(render, resources);
    return draw_calls;
}

/// Each run of calls with a `depth_row` is put from back to front. The order starts afresh, and ties go by the calls'
/// own order, so that it never depends on earlier frames.
void PreparedStep::sort_blended_draws(const Render& render, const Numbers& numbers) {
    order_.clear();
    std::ptrdiff_t run = 0;
    for (std::size_t i = 0; i < draws_.size(); ++i) {
        const bool sorted = render.calls[i].depth_row.has_value();
        if (!sorted) std::sort(order_.begin() + run, order_.end());
        order_.emplace_back(sorted ? -draws_[i].geometry.depth(numbers) : 0, i);
        if (!sorted) run = std::ssize(order_);
    }
    std::sort(order_.begin() + run, order_.end());
}

void PreparedStep::dispatch(const Dispatch& dispatch, StateCache& state, const PlanResources& resources,
                            const Numbers& numbers) const {
    clear_stores(state, dispatch.targets, resources, numbers);
    compute_.value().bind(state, resources, numbers);
    const auto groups = [&](std::size_t axis) { return saturate<GLuint>(numbers[dispatch.groups.at(axis)]); };
    wait_for(dispatch.before);
    // With one core, llvmpipe runs the shader on this thread.
    const SubnormalFlush flush;
    glDispatchCompute(groups(0), groups(1), groups(2));
    wait_for(dispatch.after);
}

}  // namespace weft::opengl
