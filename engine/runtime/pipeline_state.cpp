#include "runtime/pipeline_state.h"

#include "check/check.h"
#include "graph/params.h"
#include "graph/reader.h"
#include "import/import.h"
#include "plan/idle_draws.h"
#include "plan/slots.h"
#include "runtime/codes.h"
#include "runtime/summary.h"
#include "weft/pipeline.h"

namespace weft {

void PipelineState::reload(Diagnostics& diagnostics) {
    if (settings.size) require_valid_size(*settings.size);
    Resources& trial = failed_load.emplace(resources);
    trial.refresh();
    const auto graph = read_graph(path, trial, diagnostics, describe_shader);
    if (!graph) return;
    if (loaded) note_changed_params();
    LoadedGraph next = LoadedGraph::bind(graph, settings_for(*graph), trial, diagnostics);
    carry_over(next);
    check_graph(*graph, trial, diagnostics);
    const Evaluated evaluated = evaluate_graph(next, settings.size, Moment::alone(next.inputs_at(settings.first_frame)),
                                               Expansion::everything, trial, diagnostics);
    check_other_cases(evaluated.structure, trial, diagnostics);
    if (diagnostics.has_errors()) return;
    check_plan(next, evaluated);
    check_intent(evaluated.structure, next.result, trial, diagnostics);
    loaded = std::move(next);
    resources = std::move(trial);
    failed_load.reset();
    ++revision;
}

std::vector<FileStamp> PipelineState::stamps() const { return (failed_load ? *failed_load : resources).stamps(); }

LoadedGraph& PipelineState::current() {
    if (!loaded) throw Failure(code::nothing_to_show, {}, "no graph has been loaded without errors");
    return *loaded;
}

void PipelineState::set_param(Id<Param> id, const ParamValue& value) {
    LoadedGraph& graph = current();
    if (graph.params[id] == value) return;
    graph.set_param(id, value);
    if (!graph.live_params[id]) ++revision;
    graph.live_params[id] = compiled;
}

Evaluated PipelineState::evaluate(const Frame& frame, Diagnostics& diagnostics) {
    return evaluate_graph(current(), settings.size, Moment::alone(current().inputs_at(frame)), Expansion::what_runs,
                          resources, diagnostics);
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

/// Once a graph has loaded, an edit that renames a param or a texture must not make its setting an error.
Settings PipelineState::settings_for(const Graph& graph) const {
    Settings still = settings;
    if (!loaded) return still;
    still.params.clear();
    still.preset.clear();
    std::erase_if(still.inputs, [&](const Settings::Input& input) {
        return input.name.empty() ? graph.textures.empty() : !graph.textures.find(input.name);
    });
    return still;
}

void PipelineState::note_changed_params() {
    for (const Id<Param> id : current().params.ids()) {
        const Param& param = current().graph->params[id];
        const ParamValue& value = current().params[id];
        changed_params.erase(param.name);
        if (value != param.default_value) changed_params.emplace(param.name, setting_text(param, value));
    }
}

void PipelineState::carry_over(LoadedGraph& next) const {
    if (!loaded) return;
    for (const auto& [buffer, attribute, components] : loaded->hosted) {
        const auto id = next.graph->buffers.find(buffer->name);
        const auto namesake = id ? next.graph->buffers[*id].attributes.find(attribute->name) : std::nullopt;
        if (namesake && next.graph->buffers[*id].attributes[*namesake].type == attribute->type) {
            next.set_elements(buffer->name, attribute->name, *components);
        }
    }
    for (const Id<Param> id : next.params.ids()) {
        const Param& param = next.graph->params[id];
        const auto changed = changed_params.find(param.name);
        const auto value = changed == changed_params.end() ? std::nullopt : parse_param(param, changed->second);
        if (!value || objection(param, *value)) continue;
        next.params[id] = *value;
        if (const auto old = loaded->graph->params.find(param.name)) next.live_params[id] = loaded->live_params[*old];
    }
    for (const Id<Camera> old : loaded->poses.ids()) {
        if (const auto id = next.graph->cameras.find(loaded->graph->cameras[old].name))
            next.poses[*id] = loaded->poses[old];
    }
}

/// Finds what only planning can: wrong counts, and too much memory.
void PipelineState::check_plan(const LoadedGraph& next, const Evaluated& evaluated) {
    Plan plan = lower_graph(next, evaluated);
    require_sound_draws(evaluated.structure);
    assign_slots(plan, Sharing::within_attachment);
    // Optimising takes longer than all the rest of checking, so it is done only where it might make the plan fit.
    if (settings.optimize && attachment_bytes(plan) > settings.max_memory) {
        plan = optimizer.optimize(lower_graph(next, evaluated), {.reuse = false});
    }
    require_memory(plan, *next.graph, settings.max_memory);
}

}  // namespace weft
