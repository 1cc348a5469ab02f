#include "optimize/passes/fusable.h"

#include <algorithm>

#include <fmt/core.h>

namespace weft {
namespace {

/// Completes a sentence about a step that has no `per_pixel_fragment`.
std::string why_not_per_pixel(const Workspace& workspace, const Step& step) {
    if (std::holds_alternative<Dispatch>(step.work)) return "is a compute pass";
    if (std::holds_alternative<Gather>(step.work)) return "gathers it with other layers or levels";
    const auto* render = std::get_if<Render>(&step.work);
    if (!render || workspace.layout_of(targets_of(*render)[0]->result).samples > 1) return "is multisampled";
    if (render->calls.empty()) return "only clears or copies";
    if (render->calls[0].mesh != full_screen_triangle()) return "draws meshes";
    const Fragment* fragment = render->calls[0].fragment.get();
    if (!fragment || fragment->rewrite == Rewrite::none) return "runs as written";
    if (!fragment->plain_triangle) return "needs more from its vertex stage than v_texcoord";
    return "does not cover its whole target";
}

Obstacle cannot_absorb_read(const Workspace& workspace, const Render& render, const SamplerBinding& sampler,
                            const ir::Reads& reads) {
    if (!reads.any) return std::nullopt;
    const std::string name = workspace.name_of(sampler.version);
    if (workspace.layout_of(sampler.version).size != workspace.raster_of(render).target) {
        return fmt::format("draws at another size than {}", name);
    }
    if (sampler.sampling.filter == Filter::mipmap) return fmt::format("reads {} with mipmaps", name);
    if (!reads.own_pixel) return fmt::format("may read {} at other pixels than its own", name);
    if (reads.differentiated) return fmt::format("takes derivatives of what it reads from {}", name);
    return std::nullopt;
}

Obstacle cannot_absorb(const Workspace& workspace, const Step& reader, Id<Version> version) {
    if (draws_over(reader, version)) {
        if (Obstacle obstacle = may_not_imitate(workspace, reader)) return obstacle;
    }
    const Fragment* fragment = workspace.per_pixel_fragment(reader);
    if (!fragment || fragment->rewrite == Rewrite::none) {
        return workspace.name_of(reader) + " " + why_not_per_pixel(workspace, reader);
    }
    const auto& render = std::get<Render>(reader.work);
    for (std::size_t i = 0; i < fragment->reads().size(); ++i) {
        const SamplerBinding& sampler = render.calls[0].samplers[i];
        if (sampler.version != version) continue;
        if (const Obstacle obstacle = cannot_absorb_read(workspace, render, sampler, fragment->reads()[i])) {
            return workspace.name_of(reader) + " " + *obstacle;
        }
    }
    return std::nullopt;
}

}  // namespace

Obstacle cannot_imitate(const Workspace& workspace, const Step& step) {
    const auto blame = [&](const std::string& fault) { return workspace.name_of(step) + " " + fault; };
    if (!workspace.per_pixel_fragment(step)) return blame(why_not_per_pixel(workspace, step));
    const auto& render = std::get<Render>(step.work);
    if (render.depth_stencil) return blame("tests or writes depth or stencil");
    if (render.state.cull == (render.state.front_face == FrontFace::ccw ? Cull::front : Cull::back)) {
        return blame("culls its triangle");
    }
    for (const Target& target : render.colors) {
        const Format format = workspace.layout_of(target.result).format;
        if (info(format).encoding != Encoding::srgb) continue;
        return fmt::format("{} is {}, which each driver rounds in its own way", workspace.name_of(target.result),
                           info(format).name);
    }
    return std::nullopt;
}

Obstacle may_not_imitate(const Workspace& workspace, const Step& step) {
    if (Obstacle obstacle = cannot_imitate(workspace, step)) return obstacle;
    const Fragment& fragment = *workspace.per_pixel_fragment(step);
    if (fragment.rewrite == Rewrite::none) return workspace.name_of(step) + " runs as written";
    if (fragment.may_imitate_store) return std::nullopt;
    return "a shader cannot store or blend " + workspace.name_of(step) +
           " exactly as this driver does, and the difference could show";
}

bool draws_over(const Step& step, Id<Version> version) {
    const auto* render = std::get_if<Render>(&step.work);
    return render &&
           std::ranges::any_of(targets_of(*render), [&](const Target* target) { return target->over == version; });
}

DataFlow::DataFlow(const Workspace& workspace)
    : workspace_(workspace),
      readers_(workspace.plan.versions.size()),
      kept_for_(readers_.size()),
      remembered_(readers_.size()),
      made_per_pixel_(readers_.size()) {
    const Plan& plan = workspace.plan;
    for (std::size_t index = 0; index < plan.steps.size(); ++index) {
        const Step& step = plan.steps[index];
        for (const Id<Version> version : read_by(step)) readers_[version].insert(index);
        for (const Id<Version> version : written_by(step))
            made_per_pixel_[version] = workspace.per_pixel_fragment(step) != nullptr;
    }
    for (const Id<Version> version : plan.pinned) kept_for_[version] = "can hold still, and be reused";
    for (const Id<Version> root : roots_of(plan)) kept_for_[root] = "is shown, saved or remembered";
    for (const Memory& memory : plan.memories) remembered_[memory.after] = true;
}

Obstacle DataFlow::cannot_fuse_into_readers(const Step& step) const {
    for (const Id<Version> version : written_by(step)) {
        if (is_kept(version)) return fmt::format("{} {}", workspace_.name_of(version), kept_for_[version]);
        if (Obstacle obstacle = cannot_hand_to_readers(version)) return obstacle;
    }
    return std::nullopt;
}

Obstacle DataFlow::cannot_hand_to_readers(Id<Version> version) const {
    for (const std::size_t reader : readers_[version]) {
        if (Obstacle obstacle = cannot_absorb(workspace_, workspace_.plan.steps[reader], version)) return obstacle;
    }
    return std::nullopt;
}

bool DataFlow::could_absorb_a_step(const Step& step) const {
    const auto& render = std::get<Render>(step.work);
    const DrawCall& call = render.calls[0];
    const auto could_go = [&](Id<Version> version) { return is_made_per_pixel(version) && !is_kept(version); };
    for (std::size_t i = 0; i < call.fragment->reads().size(); ++i) {
        if (call.fragment->reads()[i].own_pixel && could_go(call.samplers[i].version)) return true;
    }
    return std::ranges::any_of(render.colors,
                               [&](const Target& target) { return target.over && could_go(*target.over); });
}

}  // namespace weft
