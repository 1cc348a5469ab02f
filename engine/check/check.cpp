#include "check/check.h"

#include <set>

#include <fmt/core.h>

#include "check/codes.h"
#include "check/rules.h"
#include "graph/evaluate/fit.h"

namespace weft {
namespace {

using namespace rules;

void check_programs(const Graph& graph, const CompiledPass& compiled, const Misspelt& misspelt,
                    Diagnostics& diagnostics) {
    const Pass& pass = *compiled.pass;
    for (const auto& [chosen, program] : compiled.variants) {
        check_linkage(pass, program, diagnostics);
        check_direction(graph, pass, program, diagnostics);
        check_storage(graph, pass, program, misspelt, diagnostics);
        check_fragment_outputs(graph, pass, program, diagnostics);
        for (const DrawSite& site : draw_sites(graph, pass, chosen)) {
            check_uniforms(site, program, misspelt, diagnostics);
            check_samplers(site, program, misspelt, diagnostics);
            if (pass.computes()) continue;
            check_vertex_inputs(site, program, misspelt, diagnostics);
            check_primitive(site, program, diagnostics);
        }
    }
}

/// Compiles a pass's cases. It keeps none if an earlier error leaves it unsure what the author meant.
CompiledPass check_shaders(const Graph& graph, const Pass& pass, Resources& resources, Diagnostics& diagnostics) {
    if (pass.has("defines") && !pass.is_sound("defines")) return {&pass, {}, false};
    CompiledPass compiled = compile_cases(graph, pass, resources, diagnostics);
    bool sure = knows_coverage(pass) &&
                is_sound(pass, {"vertex", "tess_control", "tess_evaluation", "geometry", "fragment", "compute"});
    pass.shader(Stage::fragment).for_each([&](const ShaderText& fragment) {
        if (fragment.text || pass.color.empty() || !is_sound(pass, {"fragment", "color"})) return;
        diagnostics.report(code::missing_fragment, pass.place("fragment"),
                           "the pass has a colour target but no fragment shader",
                           R"(add "fragment", or set "color": [] to draw only depth and stencil)");
        sure = false;
    });
    return sure ? compiled : CompiledPass{&pass, {}, false};
}

void check_passes(const Graph& graph, Resources& resources, Diagnostics& diagnostics) {
    std::vector<CompiledPass> passes;
    for_each<Pass>(graph, [&](const Pass& pass) {
        check_compute_keys(pass, diagnostics);
        if (!pass.computes()) check_targets(graph, pass, diagnostics);
        check_input_keys(graph, pass.images, diagnostics);
        check_input_keys(graph, pass.inputs, diagnostics);

        passes.push_back(check_shaders(graph, pass, resources, diagnostics));
    });
    const Misspelt misspelt = check_entry_names(graph, passes, diagnostics);
    for (const CompiledPass& compiled : passes) check_programs(graph, compiled, misspelt, diagnostics);
    check_block_layouts(graph, passes, diagnostics);
}

void check_draws(const Graph& graph, Diagnostics& diagnostics) {
    for (const Draw& draw : graph.draws) {
        check_animation(graph, draw, diagnostics);
        check_materials(graph, draw, diagnostics);
        check_input_keys(graph, draw.inputs, diagnostics);
        for (const auto& material : draw.materials) check_input_keys(graph, material.value.inputs, diagnostics);
    }
}

/// Each texture of a used graph comes from the use or from its own file, unless it is optional.
void check_used_textures(const Use& use, Resources& resources, Diagnostics& diagnostics) {
    if (!is_sound(use, {"inputs"})) return;
    for (const Texture& texture : use.graph->textures) {
        if (texture.broken || find_entry(use.inputs, texture.name)) continue;
        if (texture.has_own_image()) {
            load_contents(texture, resources, diagnostics);
        } else if (!texture.optional) {
            diagnostics.report(code::missing_input, use.place("inputs"),
                               fmt::format("the used graph's texture '{}' has no input", texture.name),
                               fmt::format(R"(add "inputs": {{ "{}": a texture or attachment }})", texture.name));
        }
    }
}

void check_once(const Graph& graph, std::set<const Graph*>& checked, Resources& resources, Diagnostics& diagnostics) {
    if (!checked.insert(&graph).second) return;
    check_declarations(graph, diagnostics);
    check_layer_keys(graph, diagnostics);
    check_sampling_keys(graph, diagnostics);
    check_buffers(graph, diagnostics);
    check_viewer_keys(graph, diagnostics);
    check_draws(graph, diagnostics);
    check_passes(graph, resources, diagnostics);
    for_each<Use>(graph, [&](const Use& use) {
        check_targets(graph, use, diagnostics);
        check_input_keys(graph, use.inputs, diagnostics);
        if (!use.graph) return;
        check_used_textures(use, resources, diagnostics);
        check_once(*use.graph, checked, resources, diagnostics);
    });
}

}  // namespace

void check_graph(const Graph& graph, Resources& resources, Diagnostics& diagnostics) {
    std::set<const Graph*> checked;
    check_once(graph, checked, resources, diagnostics);
}

void check_other_cases(const Structure& structure, Resources& resources, Diagnostics& diagnostics) {
    std::set<const Pass*> seen;
    for (const AnyAction& any : structure.actions) {
        if (const auto* use = std::get_if<UseAction>(&any); use && use->used)
            check_other_cases(*use->used, resources, diagnostics);
        const auto* action = std::get_if<PassAction>(&any);
        if (!action || !action->program) continue;
        const Pass& pass = action->pass;
        if (pass.broken || !has_program_choice(pass) || !seen.insert(&pass).second) continue;
        for (const Variant& variant : compile_cases(*structure.graph, pass, resources, diagnostics).variants)
            require_fitting_inputs(pass, variant.program, structure, diagnostics);
    }
}

}  // namespace weft
