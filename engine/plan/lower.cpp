#include "plan/lower.h"

#include <algorithm>

#include "graph/evaluate/flow.h"
#include "plan/alpha.h"
#include "plan/buffers.h"
#include "plan/calls.h"
#include "plan/dispatch.h"
#include "plan/linear_uses.h"
#include "plan/raster_state.h"

namespace weft {
namespace {

void lower_actions(Run& run, std::span<const Id<Attachment>> results);

void add_own_cameras(Run& run, std::span<const std::optional<CameraPose>> poses) {
    for (const Id<Camera> id : run.graph().cameras.ids()) {
        const bool steered = id.index < poses.size() && poses[id.index];
        run.cameras.add(
            CameraView::of(run.graph().cameras[id], run.scope(), steered ? std::optional(id.index) : std::nullopt));
    }
}

void add_step(Run& run, const Action& action, decltype(Step::work) work) {
    const Location& at = action.pass ? action.pass->at : action.use->at;
    const Id<PassLabel> label = run.plan.passes.add({run.prefix + action_name(action, run.scope()), at});
    run.plan.steps.push_back({{label}, std::move(work)});
}

Target depth_target(Run& run, const Action& action) {
    const Clear& clear = action.pass->clear;
    const Id<Surface> surface = action.writes.back();
    const bool all_cleared =
        clear.depth && (clear.stencil || !has_stencil(run.structure.surfaces[surface].layout.format));
    Target target = run.surfaces.draw_to(surface, all_cleared);
    if (clear.depth) target.clear = clear_color(run.scope().evaluate(clear.depth, action.iteration));
    if (clear.stencil) {
        target.clear_stencil =
            stencil_value(run.scope().evaluate(clear.stencil, action.iteration).front(), run.formulas());
    }
    return target;
}

void lower_pass(Run& run, const Action& action) {
    const Pass& pass = *action.pass;
    if (pass.computes()) return add_step(run, action, lower_dispatch(run, action));
    const auto layout = [&](std::size_t target) { return run.structure.surfaces[action.writes.at(target)].layout; };
    Render render{.state = raster_state(action, run.scope(), layout(0).size)};
    render.calls = draw_calls(run, action, render.state);
    const Program& program = action.program.value();
    render.full_screen = !pass.draws && !pass.shader(Stage::vertex).pick(run.scope().chooser()).text &&
                         program.size() == 2 && program.back()->stage == Stage::fragment;

    for (std::size_t i = 0; i < pass.color.size(); ++i) {
        const bool overwritten = overwrites(render, layout(i));
        render.colors.push_back(run.surfaces.draw_to(action.writes[i], overwritten || pass.clear.color));
        if (pass.clear.color && !overwritten) {
            render.colors.back().clear = clear_color(run.scope().evaluate(pass.clear.color, action.iteration));
        }
    }
    if (pass.depth_stencil) render.depth_stencil = depth_target(run, action);
    add_step(run, action, std::move(render));
}

/// Draws one of a used graph's attachments to one of its caller's.
void copy_out(Run& inner, Id<Attachment> attachment, Run& outer, const Action& action, Id<Surface> to,
              RasterState state, CopyKind kind) {
    const Id<Surface> from{attachment.index};
    const ImageLayout& layout = outer.structure.surfaces[to].layout;
    const Id<Version> latest = inner.surfaces.latest(from);
    const ImageLayout& source = inner.structure.surfaces[from].layout;
    const bool changes_nothing =
        kind == CopyKind::color && !state.blend.enabled() && source == layout && !has_stencil(layout.format);
    // A Memory owns the texture that it is left in, so that cannot stand in for another.
    if (changes_nothing && !inner.surfaces.is_remembered(from) && !outer.surfaces.is_remembered(to)) {
        return outer.surfaces.adopt(to, latest);
    }
    const bool to_depth = is_depth(layout.format);
    state.depth_write = to_depth;
    Render render{.state = state, .full_screen = true};
    const Sampling sampling =
        source.size == layout.size ? Sampling{Filter::nearest} : sampling_of(inner.graph().attachments[attachment]);
    render.calls = {copy_call(outer.shared.resolved(latest), sampling, to_depth ? CopyKind::depth : kind)};
    if (to_depth) {
        render.depth_stencil = outer.surfaces.draw_to(to, !has_stencil(layout.format));
    } else {
        render.colors = {outer.surfaces.draw_to(to, overwrites(render, layout))};
    }
    add_step(outer, action, std::move(render));
}

void lower_use(Run& outer, const Action& action) {
    const Use& use = *action.use;
    Run inner{*action.used,
              outer.plan,
              outer.shared,
              outer.totals,
              outer.prefix + action_name(action, outer.scope()) + '/',
              outer.key + action.key + '/',
              is_linear_use(outer, action)};
    for (const Id<Texture> id : use.graph->textures.ids()) {
        const Texture& texture = use.graph->textures[id];
        if (const auto* given = find_entry(use.inputs, texture.name)) {
            inner.textures.add(pass_input(outer, action, given->value, inner, id));
        } else if (const TextureContents& own = inner.structure.textures[id]; own.image) {
            inner.textures.add(outer.shared.picture(own.image, own.layout, inner.prefix + texture.name));
        } else {
            inner.textures.add(outer.shared.transparent_black());
        }
    }
    add_own_cameras(inner, {});
    if (const auto camera = outer.camera_of(action); camera && inner.cameras.empty())
        inner.cameras.add(outer.cameras[*camera]);

    std::vector<Id<Attachment>> results{Graph::output};
    for (const Use::Output& output : use.outputs) results.push_back(output.inner);
    lower_actions(inner, results);
    if (use.graph->alpha) outer.shared.stated_alpha[inner.surfaces.latest({Graph::output.index})] = *use.graph->alpha;
    for (std::size_t i = 0; i < results.size(); ++i) {
        const Extent size = outer.structure.surfaces[action.writes[i]].layout.size;
        copy_out(inner, results[i], outer, action, action.writes[i],
                 i == 0 ? raster_state(action, outer.scope(), size) : plain_state(size),
                 i == 0 ? result_conversion(outer, action, inner) : CopyKind::color);
    }
}

void lower_actions(Run& run, std::span<const Id<Attachment>> results) {
    declare_buffers(run);
    for (const Id<Action> id : run.structure.order) {
        const Action& action = run.structure.actions[id];
        if (action.on) action.pass ? lower_pass(run, action) : lower_use(run, action);
        run.surfaces.record(id);
    }
    if (run.graph().remembers) run.surfaces.finish(find_feeding(run.graph(), results));
}

}  // namespace

Plan lower(const Structure& structure, std::shared_ptr<const Formulas> formulas, const LowerOptions& options) {
    Plan plan{.linear = options.linear && options.result == Graph::output, .formulas = std::move(formulas)};
    SharedImages shared(plan);
    WorkTotals totals;
    Run run{structure, plan, shared, totals, "", "", options.linear};
    for (const Id<Texture> id : structure.graph->textures.ids()) {
        const Version supplied{structure.graph->textures[id].name, structure.textures[id].layout,
                               Version::Supplied{id, options.texture_paces[id]}};
        run.textures.add(structure.textures[id].present ? plan.versions.add(supplied) : shared.transparent_black());
    }
    run.hosted = options.hosted;
    add_own_cameras(run, plan.formulas->recorded_inputs().poses);
    lower_actions(run, std::array{options.result});
    plan.result = shared.resolved(run.surfaces.latest({options.result.index}));
    if (options.result == Graph::output)
        plan.alpha = structure.graph->alpha.value_or(infer_alpha(plan, shared.stated_alpha));
    return plan;
}

}  // namespace weft
