#include <algorithm>

#include "plan/slots.h"

namespace weft {
namespace {

using Barriers = std::set<Barrier>;

IdVector<Barriers, Version> ways_of_reading(const Plan& plan) {
    using enum Barrier;
    IdVector<Barriers, Version> ways(plan.versions.size());
    for (const Step& step : plan.steps) {
        for (const Access& access : accesses_of(step)) {
            ways[access.version].insert(access.by);
            if (access.mipmapped) ways[access.version].insert(texture_update);
        }
    }
    // A root may be shown or saved, or be read in any way by the next frame, whose plan may be another.
    for (const Id<Version> root : roots_of(plan)) {
        ways[root].merge(plan.versions[root].layout.is_buffer()
                             ? Barriers{storage, vertices}
                             : Barriers{texture_fetch, image_access, texture_update});
    }
    return ways;
}

template <class Work>
void place_around(Work& work, const std::vector<Target>& stores, const Plan& plan,
                  const IdVector<Barriers, Version>& ways) {
    work.before = work.after = {};
    for (const Target& target : stores) {
        const bool buffer = plan.versions[target.result].layout.is_buffer();
        work.before.insert(buffer ? Barrier::storage : Barrier::image_access);
        // Sooner or later its memory is copied, cleared or drawn to.
        work.after.insert(buffer ? Barrier::buffer_update : Barrier::framebuffer);
        work.after.insert(ways[target.result].begin(), ways[target.result].end());
    }
}

}  // namespace

void place_barriers(Plan& plan) {
    const auto stores = [](const Step& step) {
        const auto* render = std::get_if<Render>(&step.work);
        return render ? !render->stores.empty() : std::holds_alternative<Dispatch>(step.work);
    };
    if (std::ranges::none_of(plan.steps, stores)) return;
    const IdVector<Barriers, Version> ways = ways_of_reading(plan);
    for (Step& step : plan.steps) {
        if (auto* dispatch = std::get_if<Dispatch>(&step.work)) place_around(*dispatch, dispatch->targets, plan, ways);
        if (auto* render = std::get_if<Render>(&step.work)) place_around(*render, render->stores, plan, ways);
    }
}

}  // namespace weft
