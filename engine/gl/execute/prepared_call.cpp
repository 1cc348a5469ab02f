#include "gl/execute/prepared_call.h"

#include <algorithm>

#include "gl/context/enums.h"

namespace weft::opengl {
namespace {

bool is_sampled_outside_fragment_shader(const Program& program, const std::string& driver_name) {
    return std::ranges::any_of(program, [&](const auto& shader) {
        return shader->stage != Stage::fragment && std::ranges::any_of(shader->samplers, [&](const Sampler& sampler) {
                   return sampler.used && sampler.driver_name == driver_name;
               });
    });
}

bool fragment_shader_has_blocks(const Program& program) {
    return std::ranges::any_of(
        program, [](const auto& shader) { return shader->stage == Stage::fragment && !shader->blocks.empty(); });
}

}  // namespace

PreparedCall::PreparedCall(Device& device, std::shared_ptr<LinkedProgram> program, const Plan& plan,
                           const ProgramCall& call)
    : program_(std::move(program)), fragment_shader_has_blocks_(fragment_shader_has_blocks(call.program)) {
    for (const UniformBinding& uniform : call.uniforms) {
        if (UniformCell* cell = program_->uniforms().find(uniform)) uniforms_.push_back({cell, &uniform.value});
    }
    for (const auto& [name, version, sampling] : call.samplers) {
        if (const auto unit = program_->unit_of(name)) {
            const ImageLayout& layout = plan.versions[version].layout.image();
            samplers_.push_back({*unit, version, device.samplers.get(sampling, layout.format), target_of(layout),
                                 is_sampled_outside_fragment_shader(call.program, name)});
        }
    }
    for (const StorageBinding& image : call.images) {
        if (const auto unit = program_->image_unit_of(image.driver_name)) images_.push_back({*unit, &image});
    }
    for (const StorageBinding& block : call.blocks) {
        if (const auto point = program_->binding_of(block.driver_name)) blocks_.push_back({*point, &block});
    }
}

void PreparedCall::bind(StateCache& state, const PlanResources& resources, const Numbers& numbers) const {
    state.use_program(program_->handle());
    Uniforms& uniforms = program_->uniforms();
    for (const BoundUniform& uniform : uniforms_) uniforms.set(*uniform.cell, *uniform.value, numbers);
    uniforms.bind_blocks(state);
    for (const BoundSampler& bound : samplers_) {
        if (bound.outside_fragment_shader) resources.queued_draws(bound.version).wait();
        state.bind_texture(bound.unit, resources.texture(bound.version), bound.sampler, bound.target);
    }
    for (const auto& [unit, image] : images_) {
        const GpuImage& bound = resources.image(image->version);
        bound.queued_draws().wait();
        glBindImageTexture(unit, bound.texture().name, 0, bound.layout().shape == ImageShape::flat ? GL_FALSE : GL_TRUE,
                           0, image->writes ? GL_READ_WRITE : GL_READ_ONLY, to_gl(bound.layout().format));
    }
    for (const auto& [point, block] : blocks_) {
        const GpuBuffer& buffer = resources.buffer(block->version);
        if (block->writes) buffer.queued_draws().wait();
        if (fragment_shader_has_blocks_) buffer.queued_draws().add();
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, point, buffer.handle().name);
    }
}

}  // namespace weft::opengl
