#include "gl/execute/plan_store.h"

#include <algorithm>
#include <stdexcept>

namespace weft::opengl {
namespace {

/// Plans that take turns keep their pinned versions and roots, within these bounds.
constexpr int idle_plan_limit = 3;
constexpr std::uint64_t idle_byte_budget = std::uint64_t{256} << 20;

}  // namespace

std::shared_ptr<PreparedPlan> PlanStore::load(std::shared_ptr<const Plan> plan) {
    Entry& entry = entries_.emplace_back(shared_, std::move(plan));
    auto handle = std::make_shared<PreparedPlan>(entry.loaded);
    entry.handle = handle;
    // This waits until now, so that the new plan has had its pick of their programs and buffers.
    delete_abandoned();
    return handle;
}

RunStatistics PlanStore::run(const std::shared_ptr<PreparedPlan>& plan, const Numbers& numbers,
                             const SuppliedTextures& textures, const RunOptions& options) {
    if (std::exchange(last_holds_memories_, false)) last()->resources().return_memories();
    const bool is_another = std::exchange(last_, nullptr) != plan;
    if (is_another) make_room_for(plan->loaded);
    delete_abandoned();
    options.again ? shared_.memories.rewind() : shared_.memories.drop_copies();

    RunStatistics statistics = plan->loaded.run(numbers, textures, options);
    last_ = plan;
    last_holds_memories_ = true;
    shared_.device.pool.end_frame();
    return statistics;
}

void PlanStore::forget_memories() {
    last_holds_memories_ = false;
    shared_.memories.forget();
}

void PlanStore::make_room_for(const LoadedPlan& next) {
    const auto found = std::ranges::find_if(entries_, [&](const Entry& entry) { return &entry.loaded == &next; });
    if (found == entries_.end()) throw std::logic_error("the plan was prepared by another executor");
    entries_.front().loaded.resources().release_scratch();
    entries_.splice(entries_.begin(), entries_, found);

    int plans = 0;
    std::uint64_t bytes = 0;
    for (auto idle = std::next(entries_.begin()); idle != entries_.end() && plans <= idle_plan_limit; ++idle) {
        PlanResources& resources = idle->loaded.resources();
        bytes += resources.allocated_bytes();
        if (++plans > idle_plan_limit || bytes > idle_byte_budget) resources.release_all();
    }
}

void PlanStore::delete_abandoned() {
    if (entries_.remove_if([](const Entry& entry) { return entry.handle.expired(); }) > 0) shared_.sweep();
}

}  // namespace weft::opengl
