#pragma once

#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "graph/graph.h"
#include "graph/resources.h"

/// This header compiles a pass's shaders, and finds where each thing that they declare gets its data. Checking and
/// planning both ask here.
namespace weft {

/// A Program lists its stages in the order that they run, the vertex stage first.
using Program = std::vector<std::shared_ptr<const Shader>>;

/// Compiles the stages that `choose` picks, adding the default vertex shader if a pass that draws has none.
/// Returns nothing if one of them is missing or fails.
std::optional<Program> compile_program(const Pass& pass, const Chooser& choose, Resources& resources,
                                       Diagnostics& diagnostics, std::vector<Define> defines = {});

/// A DrawSite is one part of one draw of a pass. A full-screen pass has no draw.
struct DrawSite {
    const Graph& graph;
    const Pass& pass;
    const Draw* draw = nullptr;
    const MeshPart& part;
};

/// Returns the mesh of a full-screen pass.
const std::shared_ptr<const MeshPart>& full_screen_triangle();

struct Missing {};
struct Initialiser {};
using UniformSource = std::variant<Missing, const Entry<UniformValue>*, Id<Param>, Builtin, Initialiser>;
UniformSource find_source(const DrawSite& site, const Uniform& uniform);

/// An initialiser in one stage serves them all, so this returns the declaration that has one, if any does.
const Uniform& with_initialiser(const Program& program, const Uniform& uniform);

using SamplerSource = std::variant<Missing, const Entry<Input>*, MaterialMap>;
SamplerSource find_source(const DrawSite& site, const Sampler& sampler);

/// Returns the entry of `storage` for a block, by its own name or its instance's. Null if there is none.
const Entry<Ref<Buffer>>* find_source(const Pass& pass, const StorageBlock& block);

/// Returns what an entry of `images` or `storage` is for. Null if the program does not declare it.
const ImageUniform* find_image(const Program& program, std::string_view name);
const StorageBlock* find_block(const Program& program, std::string_view name);

/// A standard attribute that the mesh lacks is a constant.
using AttributeSource = std::variant<Missing, const VertexAttribute*, const BufferAttribute*, std::array<float, 4>>;
AttributeSource find_source(const DrawSite& site, const Varying& vertex_input);

/// Returns a stage's `v_direction`, which the default vertex shader gives on a cube's face. Null if it reads none.
const Varying* find_direction_input(const Shader& shader);

}  // namespace weft
