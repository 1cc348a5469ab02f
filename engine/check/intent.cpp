#include "check/intent.h"

#include <algorithm>

#include "check/check.h"
#include "check/common.h"

namespace weft::rules {
namespace {

/// Finds the first run of each graph, and all that any of its uses take from it.
void collect_runs(const Structure& structure, const Run* caller, std::map<const Graph*, Run>& runs,
                  std::vector<const Run*>& in_order) {
    const Graph& graph = *structure.graph;
    if (runs.contains(&graph)) return;
    const bool has_camera = !graph.cameras.empty() || (caller && caller->has_camera);
    const Run& run = runs.emplace(&graph, Run{structure, graph, Switches(graph), !caller, has_camera}).first->second;
    in_order.push_back(&run);
    for (const Action& action : structure.actions) {
        if (action.used) collect_runs(*action.used, &run, runs, in_order);
    }
}

}  // namespace

Switches::Switches(const Graph& graph) {
    for (const Let& let : graph.lets) restless_lets_.push_back(is_restless(let.value));
    add(graph.passes, false, false);
}

bool Switches::always_runs(const Action& action) const { return !conditional_.contains(&declaration_of(action)); }

bool Switches::may_loop(const Action& action) const { return looping_.contains(&declaration_of(action)); }

void Switches::add(const std::vector<Item>& items, bool conditional, bool looping) {
    for (const Item& item : items) {
        const auto note = [&](const auto& part) {
            const bool switched = conditional || !is_literally(part.when, {1});
            restless_ = restless_ || is_restless(part.when);
            if (switched) conditional_.insert(&part);
            if (looping) looping_.insert(&part);
            return switched;
        };
        const bool switched = std::visit<bool>(note, static_cast<const std::variant<Pass, Group, Use>&>(item));
        if (const auto* group = std::get_if<Group>(&item)) {
            const auto times = group->repeat ? literal(group->repeat) : std::vector{1.0};
            restless_ = restless_ || is_restless(group->repeat);
            add(group->passes, switched || !times || times->front() < 1, looping || !times);
        }
    }
}

bool Switches::is_restless(const Value& value) const {
    return std::ranges::any_of(value.terms, [&](const Term& term) {
        const auto* variable = std::get_if<Variable>(&term);
        if (!variable) return false;
        if (variable->kind == Variable::Kind::let) return static_cast<bool>(restless_lets_.at(variable->declaration));
        using enum Variable::Kind;
        const auto kind = variable->kind;
        return kind != param && kind != width && kind != height && kind != iteration;
    });
}

const Declaration& declaration_of(const Action& action) {
    return action.pass ? static_cast<const Declaration&>(*action.pass) : *action.use;
}

}  // namespace weft::rules

void weft::check_intent(const Structure& structure, Id<Attachment> result, Resources& resources,
                        Diagnostics& diagnostics) {
    using namespace rules;
    std::map<const Graph*, Run> runs;
    std::vector<const Run*> in_order;
    collect_runs(structure, nullptr, runs, in_order);
    if (result != Graph::output) runs.at(structure.graph.get()).exported.insert(result);
    for (const Run* run : in_order) {
        for_each<Use>(run->graph, [&](const Use& use) {
            const auto used = runs.find(use.graph.get());
            if (used == runs.end()) return;
            for (const Use::Output& output : use.outputs) used->second.exported.insert(output.inner);
        });
    }
    for (const Run* run : in_order) {
        if (run->graph.imported) continue;
        check_flow(*run, diagnostics);
        check_depth_use(*run, diagnostics);
        std::set<const Pass*> seen;
        for (const Action& action : run->structure.actions) {
            if (!action.on || !action.program || !seen.insert(action.pass).second) continue;
            check_scene(*run, action, diagnostics);
        }
        check_param_use(run->graph, resources, diagnostics);
    }
}
