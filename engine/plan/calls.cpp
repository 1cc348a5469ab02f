#include "plan/calls.h"

#include <set>
#include <stdexcept>

#include "base/files.h"
#include "base/overloaded.h"
#include "graph/evaluate/fit.h"
#include "graph/evaluate/subresources.h"
#include "plan/buffers.h"
#include "plan/models.h"
#include "plan/raster_state.h"
#include "plan/uniforms.h"
#include "plan/work.h"

namespace weft {
namespace {

/// Binding a uniform or a sampler costs this many steps, where a number costs one.
constexpr std::size_t steps_for_binding = 8;

SamplerBinding bind_sampler(GraphLowering& lowering, const PassAction& action, const DrawSite& site,
                            const Sampler& sampler) {
    const SamplerSource source = find_source(site, sampler);
    if (const auto* map = std::get_if<MaterialMap>(&source)) {
        return {sampler.driver_name, lowering.shared.material_map(site.part.material, *map, lowering.linear),
                sampling_of(site.part.material.map(*map))};
    }
    const Input& input = std::get<const Entry<Input>*>(source)->value;
    const Sampling declared =
        std::visit(Overloaded{[&](Id<Texture> id) {
                                  const Texture& texture = lowering.graph().textures[id];
                                  return Sampling{texture.filter, texture.wrap, {}, texture.border, texture.anisotropy};
                              },
                              [&](Id<Attachment> id) { return sampling_of(lowering.graph().attachments[id]); }},
                   input.from);
    Id<Version> version = lowering.version_of(input, action);
    // Only a texture that was left out can be of another shape.
    if (lowering.plan.versions[version].layout.image().shape != shape_read_by(sampler))
        version = lowering.shared.transparent_black(shape_read_by(sampler));
    const ImageLayout& layout = lowering.plan.versions[version].layout.image();
    Sampling sampling{input.filter.value_or(declared.filter), input.wrap.value_or(declared.wrap), input.compare,
                      input.border.value_or(declared.border), input.anisotropy.value_or(declared.anisotropy)};
    // OpenGL reads nothing from integers through a sampler that filters.
    if (is_integer(layout.format) || layout.samples > 1)
        sampling = {Filter::nearest, sampling.wrap, {}, sampling.border};
    sampling.written_levels =
        layout.levels > 1 && reach_of(action.program.value(), sampler.name, input, lowering.graph()).levels;
    if (layout.levels > 1 && !sampling.written_levels && sampling.filter == Filter::mipmap)
        sampling.filter = Filter::linear;
    return {sampler.driver_name, version, sampling};
}

VertexBinding bind_vertex_input(GraphLowering& lowering, const PassAction& action, const DrawSite& site,
                                const Varying& input) {
    VertexBinding binding{input.driver_name, input.type};
    std::visit(
        Overloaded{
            [&](const VertexAttribute* own) { binding.source = own; },
            [&](const BufferAttribute* attribute) {
                const Id<Buffer> buffer = std::get<Ref<Buffer>>(site.draw->instances).id;
                if (lowering.structure.buffers[buffer]) {
                    binding.source = stored_attribute(lowering, action, buffer, *attribute);
                } else {
                    binding.source = lowering.elements_of(lowering.graph().buffers[buffer], *attribute);
                }
            },
            [&](const std::array<float, 4>& constant) { binding.source = constant; },
            [&](Missing) { throw std::logic_error("the input '" + input.name + "' passed checking with no data"); },
        },
        find_source(site, input));
    return binding;
}

DrawCall bind_call(GraphLowering& lowering, const PassAction& action, const RasterState& state, const Draw* draw,
                   std::shared_ptr<const MeshPart> part) {
    const DrawSite site{lowering.graph(), action.pass, draw, *part};
    DrawCall call{bind_program(lowering, action, state, site), std::move(part)};
    for (const Varying& input : call.program.front()->inputs) {
        if (input.used) call.vertex_inputs.push_back(bind_vertex_input(lowering, action, site, input));
    }
    if (!draw) return call;
    follow_first_map(call, site);
    animate(call, site, lowering.scope(), action.iteration);
    call.double_sided =
        site.part.material.double_sided && action.pass.cull.pick(lowering.scope().chooser()) == Cull::material;
    if (draw->parts == Parts::blended) {
        const Scalars matrix = UniformBinder(lowering, action, state, site).value_of(Builtin::model_view_projection);
        call.depth_row = {matrix[2], matrix[6], matrix[10], matrix[14]};
    }
    return call;
}

/// Each kind's program is compiled when it is first needed.
template <CopyKind>
const Program& cached_copy_program(std::string_view file_name) {
    static const Program program{default_vertex_shader(Coverage::full_screen, false),
                                 library_shader(Stage::fragment, file_name)};
    return program;
}

const Program& copy_program(CopyKind kind) {
    switch (kind) {
        case CopyKind::depth: return cached_copy_program<CopyKind::depth>("copy_depth.frag");
        case CopyKind::unsigned_integers: return cached_copy_program<CopyKind::unsigned_integers>("copy_uint.frag");
        case CopyKind::signed_integers: return cached_copy_program<CopyKind::signed_integers>("copy_int.frag");
        case CopyKind::decode_srgb: return cached_copy_program<CopyKind::decode_srgb>("decode_srgb.frag");
        case CopyKind::encode_srgb: return cached_copy_program<CopyKind::encode_srgb>("encode_srgb.frag");
        case CopyKind::color: break;
    }
    return cached_copy_program<CopyKind::color>("copy.frag");
}

}  // namespace

ProgramCall bind_program(GraphLowering& lowering, const PassAction& action, const RasterState& state,
                         const DrawSite& site) {
    ProgramCall call{action.program.value()};
    UniformBinder binder(lowering, action, state, site);
    // Stages that declare the same name share one variable.
    std::set<std::string_view> bound;
    const auto is_needed = [&](const ShaderVariable& variable) {
        return variable.used && bound.insert(variable.driver_name).second;
    };
    for (const auto& shader : call.program) {
        lowering.formulas().spend(shader->uniforms.size() + steps_for_binding * shader->samplers.size(), site.pass.at);
        for (const Uniform& uniform : shader->uniforms) {
            if (!is_needed(uniform)) continue;
            lowering.formulas().spend(steps_for_binding + uniform.type.components(), site.pass.at);
            const bool unset = std::holds_alternative<Missing>(find_source(site, uniform));
            call.uniforms.push_back(binder.bind(unset ? with_initialiser(call.program, uniform) : uniform));
        }
        for (const Sampler& sampler : shader->samplers) {
            if (is_needed(sampler)) call.samplers.push_back(bind_sampler(lowering, action, site, sampler));
        }
        for (const StorageBlock& block : shader->blocks) {
            if (!is_needed(block)) continue;
            const Ref<Buffer>& buffer = find_source(site.pass, block)->value;
            require_length(block, lowering.graph().buffers[buffer.id], stored_count(lowering, buffer.id), buffer.at);
            if (!find_block(call.program, block.name)->writes)
                call.blocks.push_back({block.driver_name, lowering.version_of(buffer.id, action)});
        }
    }
    return call;
}

std::vector<DrawCall> draw_calls(GraphLowering& lowering, const PassAction& action, const RasterState& state) {
    const std::optional<std::vector<Ref<Draw>>>& draws = action.pass.draws;
    if (!draws) return {bind_call(lowering, action, state, nullptr, full_screen_triangle())};

    const Scope& scope = lowering.scope();
    std::vector<DrawCall> calls;
    for (const Ref<Draw>& ref : *draws) {
        const Draw& draw = lowering.graph().draws[ref.id];
        if (!scope.is_true(draw.when, action.iteration)) continue;
        const auto* buffer = std::get_if<Ref<Buffer>>(&draw.instances);
        const Scalar count = buffer ? instance_count(lowering.graph().buffers[buffer->id], scope, lowering.hosted)
                                    : instance_count(std::get<Value>(draw.instances), scope, action.iteration);
        const std::shared_ptr<const Mesh>& mesh = lowering.graph().meshes[draw.mesh.pick(scope.chooser()).id].mesh;
        for (const MeshPart& part : mesh->parts) {
            if (!is_drawn({lowering.graph(), action.pass, &draw, part}, scope, action.iteration)) continue;
            calls.push_back(bind_call(lowering, action, state, &draw, {mesh, &part}));
            calls.back().instances = count;
            calls.back().instanced = scope.is_true(draw.instanced, action.iteration);
            if (!calls.back().instanced) count_separate_calls(lowering, count, ref.at);
            if (buffer && lowering.graph().buffers[buffer->id].counted)
                calls.back().command = add_draw_command(lowering, action, buffer->id, part);
        }
    }
    return calls;
}

DrawCall copy_call(Id<Version> source, Sampling sampling, CopyKind kind) {
    DrawCall call{{copy_program(kind)}, full_screen_triangle()};
    call.samplers = {{"source", source, sampling}};
    for (const Varying& input : call.program.front()->inputs) {
        call.vertex_inputs.push_back({input.driver_name, input.type, call.mesh->find(input.name)});
    }
    return call;
}

Id<Version> integers_as_colors(Id<Version> version, bool as_stored, Plan& plan) {
    static const Program from_unsigned{copy_program(CopyKind::color).front(),
                                       library_shader(Stage::fragment, "show_uint.frag")};
    static const Program from_signed{copy_program(CopyKind::color).front(),
                                     library_shader(Stage::fragment, "show_int.frag")};
    ImageLayout layout = plan.versions[version].layout.image();
    if (!is_integer(layout.format)) return version;
    DrawCall call = copy_call(version, {Filter::nearest}, CopyKind::color);
    call.program = scalar_of(layout.format) == ScalarType::int32 ? from_signed : from_unsigned;
    const int channels = channel_count(layout.format), bits = info(layout.format).bits[0];
    const bool normalises = as_stored && bits < 32;
    call.uniforms = {{"scale", {}, false, {{normalises ? 1.0 / ((1 << bits) - 1) : 1.0}}},
                     {"grey", {ScalarType::boolean}, false, {{channels == 1 ? 1.0 : 0.0}}}};
    layout.format = channels == 1 ? Format::r32f : channels == 2 ? Format::rg32f : Format::rgba32f;
    if (normalises) layout.format = bits == 8 ? Format::r8 : Format::rgba16;
    const Id<Version> colors = plan.versions.add({plan.versions[version].name, layout});
    plan.steps.push_back({{},
                          Render{.colors = {{.result = colors}},
                                 .state = plain_state(layout.size),
                                 .calls = {std::move(call)},
                                 .full_screen = true}});
    return colors;
}

std::shared_ptr<const Shader> library_shader(Stage stage, std::string_view file_name) {
    FileReader files;
    Diagnostics none;
    return compile_shader({stage, MappedText(files.text(library_path(file_name)))}, files, none);
}

Sampling sampling_of(const Attachment& attachment) {
    return {attachment.filter.value_or(attachment.holds_depth() ? Filter::nearest : Filter::linear),
            attachment.wrap,
            {},
            attachment.border,
            attachment.anisotropy};
}

}  // namespace weft
