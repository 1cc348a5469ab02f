#include "shader/reflection/reflect.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "shader/codes.h"
#include "shader/limits/limits.h"
#include "shader/reflection/level_use.h"
#include "shader/reflection/variables.h"
#include "shader/spirv/spirv_types.h"
#include "shader/spirv/to_spirv.h"

namespace weft::glsl {
namespace {

void read_execution_mode(Word mode, std::span<const Word> arguments, Shader& shader) {
    if (mode == spv::ExecutionModeLocalSize) std::ranges::copy(arguments, shader.local_size.begin());
    if (shader.primitive == StagePrimitive::points) return;  // `point_mode` wins over a tessellator's domain.
    switch (mode) {
        case spv::ExecutionModeInputPoints:
        case spv::ExecutionModePointMode: shader.primitive = StagePrimitive::points; break;
        case spv::ExecutionModeInputLines:
        case spv::ExecutionModeIsolines: shader.primitive = StagePrimitive::lines; break;
        case spv::ExecutionModeTriangles:
        case spv::ExecutionModeQuads: shader.primitive = StagePrimitive::triangles; break;
        case spv::ExecutionModeInputLinesAdjacency: shader.primitive = StagePrimitive::lines_adjacency; break;
        case spv::ExecutionModeInputTrianglesAdjacency: shader.primitive = StagePrimitive::triangles_adjacency; break;
        default: break;
    }
}

void note_built_in(const Variable& variable, const Leaf& leaf, Shader& shader) {
    if (!leaf.uses.any()) return;
    const bool output = variable.storage == spv::StorageClassOutput;
    shader.uses_instance_id |= leaf.built_in == spv::BuiltInInstanceId;
    shader.writes_point_size |= output && leaf.built_in == spv::BuiltInPointSize;
    shader.discards |= output && leaf.built_in == spv::BuiltInSampleMask;
}

ShaderVariable describe(const Variable& variable, const Leaf& leaf) {
    const std::string name = (variable.block.empty() ? variable.name : variable.block) + leaf.path;
    return {name, name, leaf.uses.any(), leaf.at};
}

Uniform describe_uniform(const Module& module, const Variable& variable, const Leaf& leaf, GlslType type) {
    Uniform uniform{describe(variable, leaf), type};
    if (leaf.initialiser != 0) uniform.initialiser = module.numbers(leaf.initialiser);
    uniform.block = variable.block;
    // Nobody sets the elements of a longer array one by one.
    constexpr int longest_traced_array = 1024;
    for (int i = 0; type.array_length <= longest_traced_array && i < type.array_length; ++i) {
        if (!leaf.uses.part(i).any()) uniform.unused_elements.push_back(i);
    }
    if (uniform.block.empty()) return uniform;
    uniform.name = leaf.path.substr(1);
    if (variable.name.empty()) {
        uniform.driver_name = uniform.name;
    } else {
        uniform.qualified_name = variable.name + leaf.path;
    }
    // SPIR-V stores a block's booleans as unsigned integers.
    const std::string_view declared = leaf.declaration ? leaf.declaration->type : "";
    if (is_one_of(declared, "bool bvec2 bvec3 bvec4")) uniform.type.scalar = ScalarType::boolean;
    return uniform;
}

/// Two blocks may each have a `color`: their instances' names then tell them apart.
void qualify_clashing_members(std::vector<Uniform>& uniforms) {
    std::map<std::string, int> counts;
    for (const Uniform& uniform : uniforms) ++counts[uniform.name];
    for (Uniform& uniform : uniforms) {
        if (!uniform.qualified_name.empty() && counts[uniform.name] > 1) uniform.name = uniform.qualified_name;
    }
}

/// Reports a variable that a graph has no way to supply.
bool is_supported(const Module& module, const Variable& variable, Diagnostics& diagnostics) {
    const auto refuse = [&](std::string_view what, std::string hint) {
        const std::string& name = variable.block.empty() ? variable.name : variable.block;
        diagnostics.report(code::glsl_unsupported, variable.at,
                           fmt::format("'{}' is {}, which a graph cannot supply", name, what), std::move(hint));
        return false;
    };
    if (variable.is_storage_block) {
        if (variable.leaves.front().type->op != spv::OpTypeStruct)
            return refuse("an array of storage blocks", "put an array of structs in one block");
        return true;
    }
    if (variable.storage == spv::StorageClassAtomicCounter)
        return refuse("an atomic counter", "use atomicAdd on a member of a storage block");
    for (const Leaf& leaf : variable.leaves) {
        if (leaf.type->op == spv::OpTypeImage) continue;
        if (variable.storage == spv::StorageClassUniform && leaf.path.starts_with('[')) {
            return refuse("an array of uniform blocks", "put an array of structs in one block");
        }
        if (leaf.type->op != spv::OpTypeSampledImage && !plain_type(module, *leaf.type)) {
            return refuse("of an extension's type", "use float, double, int, uint or bool");
        }
    }
    return true;
}

void add_leaf(const Module& module, const Variable& variable, const Leaf& leaf, Shader& shader) {
    const auto type = plain_type(module, *leaf.type);
    const bool input = variable.storage == spv::StorageClassInput;
    if (leaf.built_in || variable.block.starts_with("gl_") || variable.name.starts_with("gl_")) {
        note_built_in(variable, leaf, shader);
    } else if (variable.is_storage_block) {
        static_cast<ShaderVariable&>(shader.blocks.emplace_back(describe_block(module, variable))) =
            describe(variable, leaf);
    } else if (leaf.type->op == spv::OpTypeImage) {
        static_cast<ShaderVariable&>(shader.images.emplace_back(describe_image(module, variable, *leaf.type))) =
            describe(variable, leaf);
    } else if (!type) {
        Sampler& sampler = shader.samplers.emplace_back(describe_sampler(module, *leaf.type));
        static_cast<ShaderVariable&>(sampler) = describe(variable, leaf);
    } else if (input || variable.storage == spv::StorageClassOutput) {
        (input ? shader.inputs : shader.outputs)
            .push_back({describe(variable, leaf), *type, leaf.location, leaf.interpolation, leaf.patch});
    } else {
        shader.uniforms.push_back(describe_uniform(module, variable, leaf, *type));
    }
}

/// Gives each fragment output with no location the first that is free, in declared order. Returns those it gave.
std::map<Word, Word> place_fragment_outputs(const Module& module, std::vector<Variable>& variables) {
    std::set<Word> taken;
    std::map<Word, Word> given;
    for (const bool authors : {true, false}) {
        for (Variable& variable : variables) {
            if (variable.storage != spv::StorageClassOutput) continue;
            Leaf& leaf = variable.leaves.at(0);
            if (leaf.built_in || leaf.location.has_value() != authors) continue;
            const Word count = leaf.type->op == spv::OpTypeArray ? array_length(module, *leaf.type) : 1;
            Word first = leaf.location.value_or(0);
            while (!authors && taken.lower_bound(first) != taken.lower_bound(first + count)) ++first;
            if (first + count > draw_buffers) {
                throw Failure(code::glsl, leaf.at,
                              fmt::format("output '{}' is past the {} that a fragment shader can have", variable.name,
                                          draw_buffers));
            }
            for (Word i = 0; i < count; ++i) taken.insert(first + i);
            if (!authors) leaf.location = given[variable.id] = first;
        }
    }
    return given;
}

}  // namespace

void reflect(Shader& shader, TokenSpan tokens, Diagnostics& diagnostics) {
    const auto gives_local_size = [](const Token& token) { return token.text.starts_with("local_size_"); };
    if (shader.stage == Stage::compute && std::ranges::none_of(tokens, gives_local_size)) {
        const auto main = std::ranges::find(tokens, "main", &Token::text);
        diagnostics.report(code::glsl, token_at(tokens, main - tokens.begin()).at(),
                           "the compute shader does not give the size of its work groups",
                           "add 'layout(local_size_x = 8, local_size_y = 8) in;'");
    }
    const Module module(shader.spirv);
    for (const Instruction& instruction : module.instructions()) {
        if (instruction.op == spv::OpTypeArray) {  // Some sizes take a compiler to work out.
            enforce_limit(array_length(module, instruction), most_elements, "elements in a variable",
                          token_at(tokens, 0));
        }
        if (instruction.op == spv::OpExecutionMode)
            read_execution_mode(instruction.operands[1], instruction.operands.subspan(2), shader);
        shader.discards |= instruction.op == spv::OpKill || instruction.op == spv::OpTerminateInvocation ||
                           instruction.op == spv::OpDemoteToHelperInvocationEXT;
    }
    const Usage usage(module);
    const std::vector<Declaration> declarations = find_declarations(tokens);
    std::vector<Variable> variables = find_variables(shader.stage, module, usage, tokens, declarations);
    std::map<Word, Word> new_locations;
    std::map<Word, LevelUse> level_uses = find_level_uses(module);
    if (shader.stage == Stage::fragment) new_locations = place_fragment_outputs(module, variables);
    for (const Variable& variable : variables) {
        if (!is_supported(module, variable, diagnostics)) continue;
        const std::size_t known_samplers = shader.samplers.size();
        for (const Leaf& leaf : variable.leaves) add_leaf(module, variable, leaf, shader);
        for (Sampler& sampler : std::span(shader.samplers).subspan(known_samplers))
            sampler.levels = level_uses[variable.id];
    }
    qualify_clashing_members(shader.uniforms);
    // This comes last, as `module` is a view of these words.
    for (const auto& [variable, location] : new_locations) add_location(shader.spirv, variable, location);
}

}  // namespace weft::glsl
