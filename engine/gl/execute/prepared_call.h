#pragma once

#include "gl/draw/programs.h"
#include "gl/execute/plan_resources.h"

namespace weft::opengl {

/// A PreparedCall is a program, with the place of each thing that one call gives it looked up.
class PreparedCall {
public:
    PreparedCall(Device& device, std::shared_ptr<LinkedProgram> program, const Plan& plan, const ProgramCall& call);

    const LinkedProgram& program() const { return *program_; }

    /// Puts the program in use, with this frame's values and storage.
    void bind(StateCache& state, const PlanResources& resources, const Numbers& numbers) const;

private:
    struct BoundUniform {
        UniformCell* cell;
        const Scalars* value;
    };
    struct BoundSampler {
        GLuint unit;
        Id<Version> version;
        Handle sampler;
        GLenum target;
        bool outside_fragment_shader;
    };
    struct BoundStorage {
        GLuint unit;
        const StorageBinding* binding;
    };

    std::shared_ptr<LinkedProgram> program_;
    std::vector<BoundUniform> uniforms_;
    std::vector<BoundSampler> samplers_;
    std::vector<BoundStorage> images_, blocks_;
    bool fragment_shader_has_blocks_;
};

}  // namespace weft::opengl
