#pragma once

#include "gl/geometry.h"
#include "gl/plan_images.h"

namespace weft::opengl {

/// What one Executor's plans share.
struct Shared {
    Device device;
    ProgramCache programs{device};
    GeometryCache geometry;
    UploadCache uploads;
    Memories memories{device};

    /// Drops the keys of all that no plan holds.
    void sweep();
};

/// A step with every name looked up.
class PreparedStep {
public:
    PreparedStep(Shared& shared, const Plan& plan, const Step& step);

    /// Returns how many draw calls it made.
    std::size_t run(Device& device, const PlanImages& images, const Numbers& numbers);

private:
    struct BoundUniform {
        UniformCell* cell;
        const Scalars* value;
    };
    struct BoundSampler {
        GLuint unit;
        Id<Version> version;
        Handle sampler;
    };
    struct Call {
        std::shared_ptr<LinkedProgram> program;
        Geometry geometry;
        bool sizes_points = false;
        std::vector<BoundUniform> uniforms;
        std::vector<BoundSampler> samplers;
    };

    void add_call(Shared& shared, const Plan& plan, const DrawCall& call);
    void bind_targets(Device& device, const PlanImages& images) const;
    static std::size_t draw(Call& call, StateCache& state, const PlanImages& images, const Numbers& numbers);

    const Step* step_;
    std::vector<const Target*> targets_;
    std::vector<Id<Version>> mipmapped_;
    std::vector<Call> calls_;
};

}  // namespace weft::opengl
