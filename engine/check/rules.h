#pragma once

#include <initializer_list>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "graph/program.h"

/// These are the rules of `check_graph`, a topic to a file, after what many of them need: a pass's cases, words for
/// messages, and what can be known of a graph without evaluating it.
namespace weft::rules {

// A pass may choose its shaders, defines and meshes by a param. A mistake in a case that is not chosen today would
// otherwise appear only when a user moves that param, so the checker lists the cases and tries each.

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

using weft::describe;
/// Returns a stage's name for a message, such as "vertex shader".
std::string_view describe(Stage stage);

/// Looking for a likely spelling visits every name, so it is skipped once there are many problems.
inline bool is_worth_searching(const Diagnostics& diagnostics) { return diagnostics.list().size() < 200; }

/// Returns whether those keys were read as the author meant them, so that a rule about them repeats no earlier error.
bool is_sound(const Node& node, std::initializer_list<std::string_view> keys);

/// Returns whether it is known if a pass is full-screen or has draws, even if some of those are wrong.
bool knows_coverage(const Pass& pass);

/// Returns the numbers of a value that has no expression in it.
std::optional<std::vector<double>> literal(const Value& value);
bool is_literally(const Value& value, const std::vector<double>& numbers);

/// Returns whether a stage of a pass's program is the vertex shader that the engine supplies.
bool is_default(const Shader& shader, const Pass& pass);

/// Misspelt holds the names that wrong entries of a pass or draw were probably meant to be. Their absence is no further
/// problem.
using Misspelt = std::set<std::pair<const Bindings*, std::string>>;

/// Returns whether the lack of a uniform's or sampler's entry follows from an error that is already reported.
bool is_explained(const DrawSite& site, std::string_view key, const std::string& name, const Misspelt& misspelt);

/// Reports the entries of `uniforms`, `inputs` and the like that no shader which they serve declares.
Misspelt check_entry_names(const Graph& graph, std::span<const CompiledPass> passes, Diagnostics& diagnostics);

/// Says how to give a value to a uniform that has none. `params` are the names of the graph's params.
std::string missing_uniform_hint(const Uniform& uniform, std::span<const std::string> params);
void check_uniforms(const DrawSite& site, const Program& program, const Misspelt& misspelt, Diagnostics& diagnostics);
void check_samplers(const DrawSite& site, const Program& program, const Misspelt& misspelt, Diagnostics& diagnostics);
/// Reports the keys of inputs that mean nothing for what they read.
void check_input_keys(const Graph& graph, const Entries<Input>& inputs, Diagnostics& diagnostics);

void check_vertex_inputs(const DrawSite& site, const Program& program, const Misspelt& misspelt,
                         Diagnostics& diagnostics);
void check_primitive(const DrawSite& site, const Program& program, Diagnostics& diagnostics);
void check_animation(const Graph& graph, const Draw& draw, Diagnostics& diagnostics);
void check_materials(const Graph& graph, const Draw& draw, Diagnostics& diagnostics);

/// Reports what would stop the stages from linking.
void check_linkage(const Pass& pass, const Program& program, Diagnostics& diagnostics);

void check_targets(const Graph& graph, const Pass& pass, Diagnostics& diagnostics);
void check_targets(const Graph& graph, const Use& use, Diagnostics& diagnostics);
void check_fragment_outputs(const Graph& graph, const Pass& pass, const Program& program, Diagnostics& diagnostics);

/// Reports compute keys in a pass that draws, and drawing keys in a compute pass.
void check_compute_keys(const Pass& pass, Diagnostics& diagnostics);
/// Checks what a program's images and storage blocks are given, but for the layouts of blocks.
void check_storage(const Graph& graph, const Pass& pass, const Program& program, const Misspelt& misspelt,
                   Diagnostics& diagnostics);
void check_block_layouts(const Graph& graph, std::span<const CompiledPass> passes, Diagnostics& diagnostics);
/// Checks the keys of buffers that depend on whether they are in some pass's `storage`.
void check_buffers(const Graph& graph, Diagnostics& diagnostics);

/// Checks the attachments and cameras.
void check_declarations(const Graph& graph, Diagnostics& diagnostics);
void check_viewer_keys(const Graph& graph, Diagnostics& diagnostics);

/// These check the keys that make attachments layered, and those that choose a layer.
void check_layer_keys(const Graph& graph, Diagnostics& diagnostics);
void check_pass_layer(const Graph& graph, const Pass& pass, Diagnostics& diagnostics);
void check_input_layer(const Graph& graph, const Input& input, Diagnostics& diagnostics);
/// Reports a shader that expects `v_direction` in a pass that draws to no cube.
void check_direction(const Graph& graph, const Pass& pass, const Program& program, Diagnostics& diagnostics);

/// These report borders that cannot show, and filters on integers.
void check_sampling_keys(const Graph& graph, Diagnostics& diagnostics);
void check_input_sampling(const Graph& graph, const Input& input, Diagnostics& diagnostics);

}  // namespace weft::rules
