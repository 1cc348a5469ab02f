#include "runtime/pipeline_state.h"

#include "check/check.h"
#include "graph/params.h"
#include "graph/reader.h"
#include "plan/slots.h"
#include "runtime/codes.h"
#include "runtime/summary.h"

namespace weft {

void PipelineState::reload(Diagnostics& diagnostics) {
    if (settings.size) require_valid_size(*settings.size);
    resources.refresh();
    const auto graph = read_graph(path, resources, diagnostics);
    if (!graph) return;
    LoadedGraph next = LoadedGraph::bind(graph, settings, resources, diagnostics);
    carry_over(next);
    check_graph(*graph, resources, diagnostics);
    const Evaluated evaluated = evaluate_graph(next, settings.size, Moment::alone(next.inputs_at(settings.first_frame)),
                                               Expansion::everything, resources, diagnostics);
    if (diagnostics.has_errors()) return;
    check_plan(next, evaluated);
    check_intent(evaluated.structure, resources, diagnostics);
    loaded = std::move(next);
    ++revision;
}

LoadedGraph& PipelineState::current() {
    if (!loaded) throw Failure(code::nothing_to_show, {}, "no graph has been loaded without errors");
    return *loaded;
}

std::optional<Plan> PipelineState::make_plan(const Moment& moment, const std::optional<OptimizerOptions>& options,
                                             Diagnostics& diagnostics) {
    const Evaluated evaluated =
        evaluate_graph(current(), settings.size, moment, Expansion::what_runs, resources, diagnostics);
    if (diagnostics.has_errors()) return std::nullopt;
    Plan plan = lower_graph(*loaded, evaluated);
    if (options) {
        plan = optimizer.optimize(std::move(plan), *options);
    } else {
        assign_slots(plan, Sharing::within_attachment);
    }
    require_memory(plan, *loaded->graph, settings.max_memory);
    return plan;
}

PlanSummary PipelineState::summary_of(const Plan& plan) const {
    PlanSummary summary = summarise(plan);
    if (!settings.optimize || !loaded) return summary;
    for (const Id<Param> id : loaded->params.ids()) {
        if (!loaded->live_params[id]) summary.folded_params.push_back(loaded->graph->params[id].name);
    }
    return summary;
}

void PipelineState::carry_over(LoadedGraph& next) const {
    for (const auto& [name, value] : changed_params) {
        const auto id = next.graph->params.find(name);
        if (!id || objection(next.graph->params[*id], value)) continue;
        next.params[*id] = value;
        next.live_params[*id] = compiled;
    }
    if (!loaded) return;
    for (const auto& [buffer, attribute, components] : loaded->hosted) {
        const auto id = next.graph->buffers.find(buffer->name);
        const auto namesake = id ? next.graph->buffers[*id].attributes.find(attribute->name) : std::nullopt;
        if (namesake && next.graph->buffers[*id].attributes[*namesake].type == attribute->type) {
            next.set_elements(buffer->name, attribute->name, *components);
        }
    }
    for (const Id<Camera> old : loaded->poses.ids()) {
        if (const auto id = next.graph->cameras.find(loaded->graph->cameras[old].name))
            next.poses[*id] = loaded->poses[old];
    }
}

/// Finds what only planning can: wrong counts, and too much memory.
void PipelineState::check_plan(const LoadedGraph& next, const Evaluated& evaluated) {
    Plan plan = lower_graph(next, evaluated);
    assign_slots(plan, Sharing::within_attachment);
    // Optimising takes longer than all the rest of checking, so it is done only where it might make the plan fit.
    if (settings.optimize && attachment_bytes(plan) > settings.max_memory) {
        plan = optimizer.optimize(lower_graph(next, evaluated), {.reuse = false});
    }
    require_memory(plan, *next.graph, settings.max_memory);
}

}  // namespace weft
