#pragma once

#include <set>
#include <span>
#include <string>
#include <utility>

#include "check/cases.h"

/// These are the rules of `check_graph`, a topic to a file.
namespace weft::rules {

/// Misspelt holds the names that wrong entries of a pass or draw were probably meant to be. Their absence is no further
/// problem.
using Misspelt = std::set<std::pair<const Bindings*, std::string>>;

/// Returns whether the lack of a uniform's or sampler's entry follows from an error that is already reported.
bool is_explained(const DrawSite& site, std::string_view key, const std::string& name, const Misspelt& misspelt);

/// Reports the entries of `uniforms`, `inputs` and the like that no shader which they serve declares.
Misspelt check_entry_names(const Graph& graph, std::span<const CompiledPass> passes, Diagnostics& diagnostics);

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

}  // namespace weft::rules
