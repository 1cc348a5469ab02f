#include <algorithm>

#include <fmt/core.h>

#include "base/spelling.h"
#include "check/codes.h"
#include "check/intent.h"
#include "check/rules.h"

namespace weft::rules {
namespace {

/// Returns the params that an entry of `uniforms` passes on: their author wires them by hand.
std::set<Id<Param>> wired_params(const Graph& graph) {
    std::set<Id<Param>> wired;
    const auto add = [&](const Bindings& bindings) {
        for (const auto& entry : bindings.uniforms) {
            const auto* value = std::get_if<Value>(&entry.value);
            if (!value || !std::cmp_equal(value->terms.size(), value->size)) continue;
            const auto* variable = std::get_if<Variable>(&value->terms.front());
            if (variable && variable->kind == Variable::Kind::param) wired.insert({variable->declaration});
        }
    };
    for_each<Pass>(graph, add);
    std::ranges::for_each(graph.draws, add);
    return wired;
}

/// Returns whether a param looks made for something other than a uniform that it sets by name.
bool is_accident(const Param& param, const Uniform& uniform, bool wired_elsewhere) {
    if (uniform.initialiser.size() != param.default_value.size()) return false;
    bool differs = false;
    for (std::size_t i = 0; i < uniform.initialiser.size(); ++i) {
        const auto usual = static_cast<float>(uniform.initialiser[i]);
        if (i < param.min.size() && usual < static_cast<float>(param.min[i])) return true;
        if (i < param.max.size() && usual > static_cast<float>(param.max[i])) return true;
        differs = differs || usual != static_cast<float>(param.default_value[i]);
    }
    return differs && wired_elsewhere;
}

struct ParamUse {
    std::set<Id<Param>> wired;
    std::set<Id<Param>> by_name;
    /// These are the uniforms that are left at their initialisers: an unused param may be a misspelling of one.
    std::set<std::string> unset;

    void add(const DrawSite& site, const Uniform& uniform, Diagnostics& diagnostics) {
        const UniformSource source = find_source(site, uniform);
        if (std::holds_alternative<Initialiser>(source)) unset.insert(uniform.name);
        const auto* id = std::get_if<Id<Param>>(&source);
        if (!id) return;
        by_name.insert(*id);
        if (!uniform.used || !is_accident(site.graph.params[*id], uniform, wired.contains(*id))) return;
        diagnostics.report(
            code::accidental_param, site.pass.place("fragment"),
            fmt::format("the param '{}' overrides the initialiser of the uniform of that name at {}", uniform.name,
                        describe(uniform.at)),
            fmt::format(R"(rename the param, or if this is meant, add "uniforms": {{ "{0}": "{0}" }})", uniform.name));
    }
};

}  // namespace

void check_param_use(const Graph& graph, Resources& resources, Diagnostics& diagnostics) {
    if (graph.params.empty()) return;
    ParamUse use{wired_params(graph)};
    for_each<Pass>(graph, [&](const Pass& pass) {
        Diagnostics reported_already;
        for (const auto& [chosen, program] : compile_cases(graph, pass, resources, reported_already).variants) {
            for (const DrawSite& site : draw_sites(graph, pass, chosen)) {
                for (const auto& shader : program) {
                    for (const Uniform& uniform : shader->uniforms) use.add(site, uniform, diagnostics);
                }
            }
        }
    });
    const std::vector<std::string> unset(use.unset.begin(), use.unset.end());
    for (const Id<Param> id : graph.params.ids()) {
        const Param& param = graph.params[id];
        if (param.mentioned || use.by_name.contains(id)) continue;
        const auto near = is_worth_searching(diagnostics) ? closest_spelling(param.name, unset) : std::nullopt;
        diagnostics.report(code::unused_param, param.at, fmt::format("nothing uses the param '{}'", param.name),
                           near ? fmt::format("did you mean the uniform '{}'?", *near)
                                : "name it in a value, give it the name of a uniform, or remove it");
    }
}

}  // namespace weft::rules
