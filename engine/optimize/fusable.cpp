#include "optimize/fusable.h"

#include <algorithm>

#include <fmt/core.h>

#include "optimize/storage.h"

namespace weft {
namespace {

/// Completes a sentence about a step that has no `per_pixel_fragment`.
std::string why_not_per_pixel(Workspace& workspace, const Step& step) {
    if (std::holds_alternative<Dispatch>(step.work)) return "is a compute pass";
    const auto* render = std::get_if<Render>(&step.work);
    if (!render || workspace.layout_of(targets_of(*render)[0]->result).samples > 1) return "is multisampled";
    if (render->calls.empty()) return "only clears or copies";
    if (render->calls[0].mesh != full_screen_triangle()) return "draws meshes";
    const Fragment* fragment = workspace.fragment_of(render->calls[0]);
    if (!fragment || fragment->form == Form::written) return "runs as written";
    if (!fragment->plain_triangle) return "needs more from its vertex stage than v_texcoord";
    return "does not cover its whole target";
}

bool leaves_channel_unset(const ir::Kernel& kernel) {
    const auto is_unset = [&](ir::Ref channel) { return kernel.code[channel].op == ir::Op::undefined; };
    return std::ranges::any_of(kernel.results.colors,
                               [&](const ir::Color& color) { return std::ranges::any_of(color, is_unset); });
}

Obstacle cannot_absorb_read(const Workspace& workspace, const Render& render, const SamplerBinding& sampler,
                            const ir::Reads& reads) {
    const std::string name = workspace.name_of(sampler.version);
    if (workspace.layout_of(sampler.version).size != workspace.raster_of(render).target) {
        return fmt::format("draws at another size than {}", name);
    }
    if (sampler.sampling.filter == Filter::mipmap) return fmt::format("reads {} with mipmaps", name);
    if (!reads.own_pixel) return fmt::format("may read {} at other pixels than its own", name);
    if (reads.differentiated) return fmt::format("takes derivatives of what it reads from {}", name);
    return std::nullopt;
}

}  // namespace

Obstacle cannot_imitate(Workspace& workspace, const Step& step) {
    const auto blame = [&](const std::string& fault) { return workspace.name_of(step) + " " + fault; };
    const Fragment* fragment = workspace.per_pixel_fragment(step);
    if (!fragment) return blame(why_not_per_pixel(workspace, step));
    const auto& render = std::get<Render>(step.work);
    if (render.depth_stencil) return blame("tests or writes depth or stencil");
    if (render.state.cull == (render.state.front_face == FrontFace::ccw ? Cull::front : Cull::back)) {
        return blame("culls its triangle");
    }
    if (leaves_channel_unset(fragment->kernel)) return blame("leaves unset a channel that is read");
    for (const Target& target : render.colors) {
        const Format format = workspace.layout_of(target.result).format;
        if (can_imitate(format, workspace.options.driver)) continue;
        return fmt::format("{} is {}, which each driver rounds in its own way", workspace.name_of(target.result),
                           info(format).name);
    }
    return std::nullopt;
}

Obstacle cannot_absorb(Workspace& workspace, const Step& reader, Id<Version> version) {
    if (draws_over(reader, version)) {
        if (Obstacle obstacle = cannot_imitate(workspace, reader)) return obstacle;
    }
    const Fragment* fragment = workspace.per_pixel_fragment(reader);
    if (!fragment) return workspace.name_of(reader) + " " + why_not_per_pixel(workspace, reader);
    const auto& render = std::get<Render>(reader.work);
    for (std::size_t i = 0; i < fragment->reads.size(); ++i) {
        const SamplerBinding& sampler = render.calls[0].samplers[i];
        if (sampler.version != version) continue;
        if (const Obstacle obstacle = cannot_absorb_read(workspace, render, sampler, fragment->reads[i])) {
            return workspace.name_of(reader) + " " + *obstacle;
        }
    }
    return std::nullopt;
}

bool draws_over(const Step& step, Id<Version> version) {
    const auto* render = std::get_if<Render>(&step.work);
    return render &&
           std::ranges::any_of(targets_of(*render), [&](const Target* target) { return target->over == version; });
}

}  // namespace weft
