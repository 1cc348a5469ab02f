#pragma once

#include <span>
#include <string>

#include "gl/context/device.h"
#include "gl/context/shared_cache.h"
#include "gl/draw/uniforms.h"
#include "plan/plan.h"

namespace weft::opengl {

/// A CompiledStage is a stage that the driver has compiled.
class CompiledStage {
public:
    /// Throws the driver's first complaint, at the author's own line.
    CompiledStage(Stage stage, const MappedText& glsl);
    /// Also throws, before the driver sees it, if the shader is past the limits of the driver's compiler.
    CompiledStage(const Shader& shader, const Capabilities& capabilities);

    Handle handle() const { return shader_.handle(); }

private:
    Object<Kind::shader> shader_;
};

using Stages = std::vector<std::shared_ptr<CompiledStage>>;

class LinkedProgram {
public:
    /// `outputs` are the fragment stage's. A failure is blamed on `pass`.
    LinkedProgram(Device& device, Stages stages, std::span<const Varying> outputs, const PassLabel& pass);

    Handle handle() const { return program_.handle(); }
    Uniforms& uniforms() { return uniforms_; }
    /// Returns the texture unit that a sampler has to itself; none if the driver has optimised it away.
    std::optional<GLuint> unit_of(const std::string& sampler);
    /// These do the same for an image unit, and for a storage block's binding point.
    std::optional<GLuint> image_unit_of(const std::string& image);
    std::optional<GLuint> binding_of(const std::string& block);
    /// Returns a negative number if the driver has optimised it away.
    GLint location_of(const std::string& vertex_input) const;

private:
    /// Units holds the units of one kind that have been given out.
    struct Units {
        std::map<std::string, std::optional<GLuint>> by_name;
        GLuint count = 0;
    };

    std::optional<GLuint> assign(const std::string& uniform, Units& units, GLuint& footprint);

    Device& device_;
    Stages stages_;
    Object<Kind::program> program_;
    Uniforms uniforms_;
    Units texture_units_, image_units_;
};

/// A ProgramCache finds stages and programs by their text, so that a new plan compiles only what is new.
class ProgramCache {
public:
    explicit ProgramCache(Device& device) : device_(device) {}

    std::shared_ptr<LinkedProgram> get(const Program& program, const PassLabel& pass);
    void sweep();

private:
    Device& device_;
    SharedCache<std::pair<Stage, std::string>, CompiledStage> stages_;
    SharedCache<std::vector<Handle>, LinkedProgram> programs_;
};

}  // namespace weft::opengl
