#include "gl/execute/loaded_plan.h"

namespace weft::opengl {

LoadedPlan::LoadedPlan(Shared& shared, std::shared_ptr<const Plan> plan)
    : device_(shared.device),
      plan_(std::move(plan)),
      schedule_(*plan_),
      resources_(device_, shared.uploads, shared.memories, *plan_, schedule_),
      timer_(plan_->steps.size()) {
    steps_.reserve(plan_->steps.size());
    for (const Step& step : plan_->steps) steps_.emplace_back(shared, *plan_, step);
}

bool LoadedPlan::is_up_to_date(const Numbers& numbers, const SuppliedTextures& textures) const {
    return plan_->memories.empty() && !timer_.is_waiting() && resources_.has_seen(textures) &&
           schedule_.has_seen(numbers);
}

RunStatistics LoadedPlan::run(const Numbers& numbers, const SuppliedTextures& textures, const RunOptions& options) try {
    if (!options.reuse) schedule_.start_over();
    resources_.borrow_memories(numbers, options.rewindable || options.again);
    resources_.fill(textures, numbers);

    RunStatistics statistics;
    timer_.begin_frame(options.timing);
    for (const std::uint32_t step : schedule_.choose(numbers)) {
        timer_.begin_step();
        statistics.draw_calls += steps_[step].run(device_, resources_, numbers);
        timer_.end_step(step);
        ++statistics.steps_run;
    }
    return statistics;
} catch (...) {
    schedule_.start_over();
    resources_.release_all();
    throw;
}

}  // namespace weft::opengl
