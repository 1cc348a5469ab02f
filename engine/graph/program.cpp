#include "graph/program.h"

#include <algorithm>

namespace weft {
namespace {

/// Returns the entry of that name that is nearest to the part: its material's, then its draw's, then its pass's.
template <class T>
const Entry<T>* find_binding(const DrawSite& site, Entries<T> Bindings::*entries, std::string_view name) {
    if (site.draw) {
        if (const auto* material = find_entry(site.draw->materials, site.part.material.name)) {
            if (const auto* entry = find_entry(material->value.*entries, name)) return entry;
        }
        if (const auto* entry = find_entry(site.draw->*entries, name)) return entry;
    }
    return find_entry(site.pass.*entries, name);
}

}  // namespace

std::optional<Program> compile_program(const Pass& pass, const Chooser& choose, Resources& resources,
                                       Diagnostics& diagnostics, std::vector<Define> defines) {
    for (const auto& define : pass.defines) defines.push_back({define.name, define.value.pick(choose), define.at});

    Program program;
    bool failed = false;
    for (const Stage stage : {Stage::vertex, Stage::tess_control, Stage::tess_evaluation, Stage::geometry,
                              Stage::fragment, Stage::compute}) {
        const ShaderText& text = pass.shader(stage).pick(choose);
        if (!text.text || (stage == Stage::compute) != pass.computes()) continue;
        program.push_back(resources.shader(stage, text, defines, diagnostics));
        failed |= !program.back();
    }
    if (failed || (pass.computes() && program.empty())) return std::nullopt;
    if (pass.computes()) return program;
    if (program.empty() || program.front()->stage != Stage::vertex) {
        const bool with_fixed_varyings = !program.empty() && program.front()->reads_fixed_varyings;
        const bool directed = !program.empty() && find_direction_input(*program.front());
        const Coverage coverage = pass.draws ? Coverage::draws : directed ? Coverage::cube_face : Coverage::full_screen;
        program.insert(program.begin(), default_vertex_shader(coverage, with_fixed_varyings));
    }
    return program;
}

const std::shared_ptr<const MeshPart>& full_screen_triangle() {
    static const auto triangle = std::make_shared<const MeshPart>(MeshPart{
        .attributes = {{std::string(attribute::position), 2, {-1, -1, 3, -1, -1, 3}},
                       {std::string(attribute::texcoord), 2, {0, 0, 2, 0, 0, 2}}},
    });
    return triangle;
}

UniformSource find_source(const DrawSite& site, const Uniform& uniform) {
    if (const auto* entry = find_binding(site, &Bindings::uniforms, uniform.name)) return entry;
    if (!uniform.qualified_name.empty()) {
        if (const auto* entry = find_binding(site, &Bindings::uniforms, uniform.qualified_name)) return entry;
    }
    if (const auto param = site.graph.params.find(uniform.name)) return *param;
    if (const auto builtin = find_builtin(uniform.name)) return *builtin;
    if (!uniform.initialiser.empty()) return Initialiser{};
    return Missing{};
}

const Uniform& with_initialiser(const Program& program, const Uniform& uniform) {
    for (const auto& shader : program) {
        for (const Uniform& other : shader->uniforms) {
            if (!other.initialiser.empty() && other.driver_name == uniform.driver_name) return other;
        }
    }
    return uniform;
}

SamplerSource find_source(const DrawSite& site, const Sampler& sampler) {
    if (const auto* entry = find_binding(site, &Bindings::inputs, sampler.name)) return entry;
    if (const auto map = find_material_map(sampler.name)) return *map;
    return Missing{};
}

const Entry<Ref<Buffer>>* find_source(const Pass& pass, const StorageBlock& block) {
    const auto* entry = find_entry(pass.storage, block.name);
    return entry || block.instance_name.empty() ? entry : find_entry(pass.storage, block.instance_name);
}

const ImageUniform* find_image(const Program& program, std::string_view name) {
    const ImageUniform* found = nullptr;
    for (const auto& shader : program) {
        for (const ImageUniform& image : shader->images) {
            if (image.name == name && (!found || (image.used && !found->used))) found = &image;
        }
    }
    return found;
}

const Varying* find_direction_input(const Shader& shader) {
    const auto found = std::ranges::find(shader.inputs, "v_direction", &Varying::name);
    return shader.stage != Stage::vertex && found != shader.inputs.end() && found->used ? &*found : nullptr;
}

const StorageBlock* find_block(const Program& program, std::string_view name) {
    const StorageBlock* found = nullptr;
    for (const auto& shader : program) {
        for (const StorageBlock& block : shader->blocks) {
            if (block.name != name && block.instance_name != name) continue;
            if (!found || (block.used && (block.writes || !found->used))) found = &block;
        }
    }
    return found;
}

AttributeSource find_source(const DrawSite& site, const Varying& vertex_input) {
    const auto* renamed = find_entry(site.pass.attributes, vertex_input.name);
    std::string_view name = renamed ? renamed->value : vertex_input.name;
    if (const auto* buffer = site.draw ? std::get_if<Ref<Buffer>>(&site.draw->instances) : nullptr) {
        const auto& attributes = site.graph.buffers[buffer->id].attributes;
        if (const auto id = attributes.find(name)) return &attributes[*id];
    }
    if (const VertexAttribute* own = site.part.find(name)) return own;
    // A still mesh was where it is, and a map with no coordinates of its own has the usual ones.
    if (name == attribute::previous_position) name = attribute::position;
    if (std::ranges::count(material_maps, name, &MaterialMapInfo::texcoord) > 0) name = attribute::texcoord;
    if (const VertexAttribute* own = site.part.find(name)) return own;
    if (name == attribute::color) return std::array<float, 4>{1, 1, 1, 1};
    // A fourth component is 1, as it is for any attribute that has fewer.
    if (std::ranges::count(attribute::standard, name) > 0) return std::array<float, 4>{0, 0, 0, 1};
    return Missing{};
}

}  // namespace weft
