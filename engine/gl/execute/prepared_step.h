#pragma once

#include "gl/draw/geometry.h"
#include "gl/execute/plan_resources.h"
#include "gl/execute/prepared_call.h"

namespace weft::opengl {

/// Shared holds the caches that all the plans of one Executor use.
struct Shared {
    Device device;
    ProgramCache programs{device};
    GeometryCache geometry;
    UploadCache uploads;
    Memories memories{device};

    /// Drops the keys of all that no plan holds.
    void sweep();
};

/// A PreparedStep is a step with every name looked up.
class PreparedStep {
public:
    PreparedStep(Shared& shared, const Plan& plan, const Step& step);

    /// Returns how many draw calls it made.
    std::size_t run(Device& device, const PlanResources& resources, const Numbers& numbers);

private:
    struct PreparedDraw {
        PreparedCall call;
        Geometry geometry;
        bool sizes_points = false;
    };

    void fill_targets(StateCache& state, const PlanResources& resources) const;
    std::size_t render(const Render& render, Device& device, const PlanResources& resources, const Numbers& numbers);
    void sort_blended_draws(const Render& render, const Numbers& numbers);
    void dispatch(const Dispatch& dispatch, StateCache& state, const PlanResources& resources,
                  const Numbers& numbers) const;

    const Step* step_;
    std::vector<const Target*> targets_;
    std::vector<Id<Version>> mipmapped_;
    std::vector<PreparedDraw> draws_;
    /// This is the order of `draws_` in this frame: each one's nearness, and its index.
    std::vector<std::pair<double, std::size_t>> order_;
    std::optional<PreparedCall> compute_;
};

}  // namespace weft::opengl
