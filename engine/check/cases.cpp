
#include <set>

#include "check/rules.h"

namespace weft::rules {
namespace {

constexpr std::size_t most_combinations = 64;

std::set<Case> program_cases(const Pass& pass) {
    std::set<Case> combined{Case{}};
    std::set<Case> separate;
    const auto add = [&](const auto& choice) {
        if (choice.cases.empty()) return;
        for_each_way(choice, {}, [&](const Case& way, const auto&) { separate.insert(way); });
        std::set<Case> wider;
        for (const Case& chosen : combined) {
            for_each_way(choice, chosen, [&](const Case& way, const auto&) { wider.insert(way); });
        }
        if (wider.size() > most_combinations) wider.clear();
        combined = std::move(wider);
    };
    for (const auto& [stage, shader] : pass.shaders) add(shader);
    for (const auto& define : pass.defines) add(define.value);
    return combined.empty() ? separate : combined;
}

}  // namespace

bool has_program_choice(const Pass& pass) { return program_cases(pass).size() > 1; }

CompiledPass compile_cases(const Graph& graph, const Pass& pass, Resources& resources, Diagnostics& diagnostics) {
    CompiledPass compiled{&pass};
    for (Case chosen : program_cases(pass)) {
        const Chooser choose = [&](Id<Param> id) {
            const ParamValue& usual = graph.params[id].default_value;
            return chosen.try_emplace(id, usual.empty() ? 0 : static_cast<int>(usual[0])).first->second;
        };
        if (auto program = compile_program(pass, choose, resources, diagnostics)) {
            compiled.variants.push_back({std::move(chosen), std::move(*program)});
        } else {
            compiled.complete = false;
        }
    }
    return compiled;
}

std::vector<DrawSite> draw_sites(const Graph& graph, const Pass& pass, const Case& chosen) {
    if (!knows_coverage(pass)) return {};
    if (!pass.draws) return {{graph, pass, nullptr, *full_screen_triangle()}};
    std::vector<DrawSite> sites;
    for (const Ref<Draw>& ref : *pass.draws) {
        const Draw& draw = graph.draws[ref.id];
        if (!is_sound(draw, {"mesh"})) continue;
        for_each_way(draw.mesh, chosen, [&](const Case&, const Ref<Model>& model) {
            if (const auto& mesh = graph.meshes[model.id].mesh) {
                for (const MeshPart& part : mesh->parts) sites.push_back({graph, pass, &draw, part});
            }
        });
    }
    return sites;
}

}  // namespace weft::rules
