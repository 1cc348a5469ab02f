#pragma once

#include <list>

#include "gl/execute/loaded_plan.h"

namespace weft {

class PreparedPlan {
public:
    explicit PreparedPlan(opengl::LoadedPlan& its_plan) : loaded(its_plan) {}

    /// The Executor owns this, and deletes it some time after this has gone, when the context is sure to be current.
    opengl::LoadedPlan& loaded;
};

namespace opengl {

/// Owns the loaded plans, passes the Memories from each to the next, and bounds what the idle ones hold.
class PlanStore {
public:
    explicit PlanStore(Shared& shared) : shared_(shared) {}

    std::shared_ptr<PreparedPlan> load(std::shared_ptr<const Plan> plan);
    RunStatistics run(const std::shared_ptr<PreparedPlan>& plan, const Numbers& numbers,
                      const SuppliedTextures& textures, const RunOptions& options);
    void forget_memories();

    /// Returns the plan that ran last; null if none has, or if it failed.
    LoadedPlan* last() const { return last_ ? &last_->loaded : nullptr; }

private:
    struct Entry {
        Entry(Shared& shared, std::shared_ptr<const Plan> plan) : loaded(shared, std::move(plan)) {}

        LoadedPlan loaded;
        std::weak_ptr<PreparedPlan> handle;
    };

    void make_room_for(const LoadedPlan& next);
    void delete_abandoned();

    Shared& shared_;
    std::list<Entry> entries_;  ///< The most recently run plan comes first.
    std::shared_ptr<PreparedPlan> last_;
    bool last_holds_memories_ = false;
};

}  // namespace opengl
}  // namespace weft
