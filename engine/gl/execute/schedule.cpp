#include "gl/execute/schedule.h"

#include <algorithm>

#include "gl/context/numbers.h"
#include "plan/plan.h"

namespace weft::opengl {
namespace {

std::vector<std::uint32_t> live_numbers(const Plan& plan, const Step& step) {
    std::vector<std::uint32_t> live;
    for (const Scalar& scalar : live_scalars_of(plan, step)) live.push_back(scalar.slot);
    std::sort(live.begin(), live.end());
    live.erase(std::unique(live.begin(), live.end()), live.end());
    return live;
}

}  // namespace

Schedule::Schedule(const Plan& plan)
    : plan_(plan),
      roots_(roots_of(plan)),
      lasting_(plan.versions.size()),
      changed_(plan.versions.size()),
      needed_(plan.versions.size()),
      intact_(plan.slots.size()),
      runs_(plan.steps.size()) {
    for (const Step& step : plan.steps) {
        nodes_.push_back({live_numbers(plan, step), read_by(step), written_by(step)});
        for (const Id<Version> version : nodes_.back().writes) {
            const auto slot = plan.slot_of[version];
            lasting_[version.index] = slot && plan.slots[*slot].pinned && !plan.part_of.contains(version);
        }
    }
    for (const Id<Version> root : roots_) lasting_[root.index] = true;
}

std::span<const std::uint32_t> Schedule::choose(const Numbers& numbers) {
    if (has_run_) {
        mark_changed_steps(numbers);
        // Each round can only add steps, and there is another only if it has cost a root its slot.
        lose_overwritten_roots();
        do {
            mark_needed_steps();
        } while (lose_overwritten_roots());
    }
    chosen_.clear();
    for (std::uint32_t step = 0; step < nodes_.size(); ++step) {
        if (!has_run_ || runs_[step]) chosen_.push_back(step);
    }
    has_run_ = true;
    last_numbers_ = numbers.slots;
    std::fill(changed_.begin(), changed_.end(), false);
    std::fill(intact_.begin(), intact_.end(), true);
    return chosen_;
}

bool Schedule::has_seen(const Numbers& numbers) const {
    return has_run_ && std::ranges::none_of(nodes_, [&](const Node& node) { return has_new_numbers(node, numbers); });
}

bool Schedule::has_new_numbers(const Node& node, const Numbers& numbers) const {
    return std::ranges::any_of(node.numbers,
                               [&](std::uint32_t i) { return !same_bits(numbers.slots[i], last_numbers_[i]); });
}

void Schedule::mark_changed_steps(const Numbers& numbers) {
    for (const Memory& memory : plan_.memories) changed_[memory.before.index] = true;
    const auto version_changed = [&](Id<Version> version) { return changed_[version.index] != 0; };
    for (std::size_t step = 0; step < nodes_.size(); ++step) {
        const Node& node = nodes_[step];
        runs_[step] = std::ranges::any_of(node.reads, version_changed) || has_new_numbers(node, numbers);
        for (const Id<Version> version : node.writes) changed_[version.index] = runs_[step];
    }
}

void Schedule::mark_needed_steps() {
    std::fill(needed_.begin(), needed_.end(), false);
    for (const Id<Version> root : roots_) needed_[root.index] = true;
    const auto is_missing = [&](Id<Version> version) { return needed_[version.index] && !is_available(version); };
    for (std::size_t step = nodes_.size(); step-- > 0;) {
        const Node& node = nodes_[step];
        if (!runs_[step] && std::ranges::none_of(node.writes, is_missing)) continue;
        runs_[step] = true;
        for (const Id<Version> version : node.reads) needed_[version.index] = true;
    }
}

/// A root may share its slot with earlier versions, and is lost if one of those is made again.
bool Schedule::lose_overwritten_roots() {
    bool any_lost = false;
    for (std::size_t step = 0; step < nodes_.size(); ++step) {
        if (!runs_[step]) continue;
        for (const Id<Version> version : nodes_[step].writes) {
            const auto slot = plan_.slot_of[version];
            if (slot && !lasting_[version.index]) any_lost |= std::exchange(intact_[slot->index], false) != 0;
        }
    }
    return any_lost;
}

bool Schedule::is_available(Id<Version> version) const {
    const auto slot = plan_.slot_of[version];
    return slot && lasting_[version.index] && intact_[slot->index];
}

}  // namespace weft::opengl
