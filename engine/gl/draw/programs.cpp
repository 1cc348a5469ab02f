#include "gl/draw/programs.h"

#include <algorithm>

#include <fmt/format.h>

#include "gl/codes.h"
#include "gl/context/enums.h"
#include "gl/driver/driver_limits.h"
#include "shader/messages/compiler_log.h"

namespace weft::opengl {
namespace {

using Query = void (*)(GLuint, GLenum, GLint*);
using ReadLog = void (*)(GLuint, GLsizei, GLsizei*, GLchar*);

/// Returns the log of a shader or program, if its `status` is false.
std::optional<std::string> complaint(GLuint object, GLenum status, Query query, ReadLog read_log) {
    GLint succeeded = 0;
    query(object, status, &succeeded);
    if (succeeded != 0) return std::nullopt;
    GLint length = 0;
    query(object, GL_INFO_LOG_LENGTH, &length);
    std::string log(length, '\0');
    read_log(object, length, &length, log.data());
    log.resize(length);
    log.erase(log.find_last_not_of(" \n") + 1);
    return log;
}

const MappedText& checked_text(const Shader& shader, const Capabilities& capabilities) {
    check_compiler_limits(shader, capabilities);
    return shader.glsl;
}

Object<Kind::program> link(const Stages& stages, std::span<const Varying> outputs, const PassLabel& pass) {
    Object<Kind::program> program;
    for (const auto& stage : stages) glAttachShader(program.name(), stage->handle().name);
    for (const Varying& output : outputs) {
        if (output.location) glBindFragDataLocation(program.name(), *output.location, output.driver_name.c_str());
    }
    glLinkProgram(program.name());
    if (auto log = complaint(program.name(), GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog)) {
        std::replace(log->begin(), log->end(), '\n', ' ');
        throw Failure(code::driver_rejected, pass.at,
                      fmt::format("the driver cannot link the shaders of pass '{}': {}", pass.name, *log));
    }
    return program;
}

}  // namespace

CompiledStage::CompiledStage(Stage stage, const MappedText& glsl) : shader_(to_gl(stage)) {
    const GLchar* text = glsl.text().c_str();
    glShaderSource(shader_.name(), 1, &text, nullptr);
    glCompileShader(shader_.name());
    if (const auto log = complaint(shader_.name(), GL_COMPILE_STATUS, glGetShaderiv, glGetShaderInfoLog)) {
        Diagnostics diagnostics;
        report_compiler_log(*log, glsl, code::driver_rejected, diagnostics);
        throw Failure(diagnostics.list().front());
    }
}

CompiledStage::CompiledStage(const Shader& shader, const Capabilities& capabilities)
    : CompiledStage(shader.stage, checked_text(shader, capabilities)) {}

LinkedProgram::LinkedProgram(Device& device, Stages stages, std::span<const Varying> outputs, const PassLabel& pass)
    : device_(device), stages_(std::move(stages)), program_(link(stages_, outputs, pass)), uniforms_(program_.name()) {
    device.footprint.uniform_buffers = std::max(device.footprint.uniform_buffers, uniforms_.block_count());
}

std::optional<GLuint> LinkedProgram::assign(const std::string& uniform, Units& units, GLuint& footprint) {
    const auto [entry, is_new] = units.by_name.try_emplace(uniform);
    const GLint location = is_new ? glGetUniformLocation(program_.name(), uniform.c_str()) : -1;
    if (location >= 0) {
        device_.state.use_program(handle());
        glUniform1i(location, static_cast<GLint>(units.count));
        entry->second = units.count++;
        footprint = std::max(footprint, units.count);
    }
    return entry->second;
}

std::optional<GLuint> LinkedProgram::unit_of(const std::string& sampler) {
    return assign(sampler, texture_units_, device_.footprint.texture_units);
}

std::optional<GLuint> LinkedProgram::image_unit_of(const std::string& image) {
    return assign(image, image_units_, device_.footprint.image_units);
}

std::optional<GLuint> LinkedProgram::binding_of(const std::string& block) {
    const GLuint index = glGetProgramResourceIndex(program_.name(), GL_SHADER_STORAGE_BLOCK, block.c_str());
    if (index == GL_INVALID_INDEX) return std::nullopt;
    glShaderStorageBlockBinding(program_.name(), index, index);
    device_.footprint.storage_buffers = std::max(device_.footprint.storage_buffers, index + 1);
    return index;
}

GLint LinkedProgram::location_of(const std::string& vertex_input) const {
    return glGetAttribLocation(program_.name(), vertex_input.c_str());
}

std::shared_ptr<LinkedProgram> ProgramCache::get(const Program& program, const PassLabel& pass) {
    Stages stages;
    std::vector<Handle> key;
    std::span<const Varying> outputs;
    for (const auto& shader : program) {
        stages.push_back(stages_.get({shader->stage, shader->glsl.text()}, *shader, device_.capabilities));
        key.push_back(stages.back()->handle());
        if (shader->stage == Stage::fragment) outputs = shader->outputs;
    }
    auto linked = programs_.get(std::move(key), device_, std::move(stages), outputs, pass);
    // Even samplers that no call binds get a unit, since two of different types may not share one.
    for (const auto& shader : program) {
        for (const Sampler& sampler : shader->samplers) linked->unit_of(sampler.driver_name);
    }
    return linked;
}

void ProgramCache::sweep() {
    programs_.sweep();
    stages_.sweep();
}

}  // namespace weft::opengl
