#pragma once

#include <map>
#include <vector>

#include "graph/program.h"

/// A pass may choose its shaders, defines and meshes by a param. A mistake in a case that is not chosen today would
/// otherwise appear only when a user moves that param, so the checker lists the cases and tries each.
namespace weft::rules {

/// A Case is the value of each enum or bool param that has been decided.
using Case = std::map<Id<Param>, int>;

struct Variant {
    Case chosen;
    Program program;
};

struct CompiledPass {
    const Pass* pass = nullptr;
    std::vector<Variant> variants;
    /// No case failed, so a name that no variant declares is surely wrong.
    bool complete = true;
};

bool has_program_choice(const Pass& pass);

/// Compiles every combination of the choices of a pass's shaders and defines. Where those are too many, it compiles
/// each case of each choice with the other params at their defaults.
CompiledPass compile_cases(const Graph& graph, const Pass& pass, Resources& resources, Diagnostics& diagnostics);

/// Returns each part of each mesh that a pass can draw in that case. It leaves out draws whose mesh is unknown.
std::vector<DrawSite> draw_sites(const Graph& graph, const Pass& pass, const Case& chosen);

/// Calls `visit(chosen, value)` for each way through a choice that agrees with what is already chosen.
template <class T, class Visit>
void for_each_way(const Choice<T>& choice, const Case& chosen, const Visit& visit) {
    if (choice.cases.empty()) return visit(chosen, choice.value);
    const auto decided = chosen.find(choice.by);
    if (decided != chosen.end()) return for_each_way(choice.cases.at(decided->second), chosen, visit);
    Case further = chosen;
    for (std::size_t i = 0; i < choice.cases.size(); ++i) {
        further[choice.by] = static_cast<int>(i);
        for_each_way(choice.cases[i], further, visit);
    }
}

}  // namespace weft::rules
