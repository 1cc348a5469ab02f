#pragma once

#include "gl/execute/prepared_step.h"
#include "gl/execute/step_timer.h"

namespace weft::opengl {

/// A LoadedPlan is a plan, with all the OpenGL objects that it holds.
class LoadedPlan {
public:
    LoadedPlan(Shared& shared, std::shared_ptr<const Plan> plan);

    const Plan& plan() const { return *plan_; }
    PlanResources& resources() { return resources_; }
    const std::vector<double>& step_ms() const { return timer_.milliseconds(); }

    /// Returns whether this frame is the one that the plan last drew, so that there is nothing to do. It calls no
    /// OpenGL.
    bool is_up_to_date(const Numbers& numbers, const SuppliedTextures& textures) const;
    /// Leaves the Memories in its slots.
    RunStatistics run(const Numbers& numbers, const SuppliedTextures& textures, const RunOptions& options);

private:
    Device& device_;
    std::shared_ptr<const Plan> plan_;
    Schedule schedule_;
    PlanResources resources_;
    std::vector<PreparedStep> steps_;
    StepTimer timer_;
};

}  // namespace weft::opengl
