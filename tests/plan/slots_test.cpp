#include "plan/slots.h"

#include <algorithm>
#include <random>

#include <doctest/doctest.h>

namespace weft {
namespace {

Plan random_plan(std::mt19937& random) {
    static const Writable a, b;
    Plan plan;
    const auto any_version = [&] { return Id<Version>{static_cast<std::uint32_t>(random() % plan.versions.size())}; };
    const Id<Version> before = plan.versions.add({"a", {}, Version::Remembered{}, &a});
    for (int i = 0; i < 12; ++i) {
        Render render{.colors = std::vector<Target>(1 + random() % 2), .calls = {DrawCall{}}};
        for (auto count = random() % 3; count > 0; --count) render.calls[0].samplers.push_back({"", any_version()});
        for (Target& target : render.colors) {
            if (random() % 2 == 0) target.over = any_version();
        }
        for (Target& target : render.colors) target.result = plan.versions.add({.owner = random() % 2 == 0 ? &a : &b});
        if (random() % 8 == 0) plan.pinned.push_back(render.colors[0].result);
        plan.steps.push_back({{}, render});
    }
    plan.result = any_version();
    plan.memories.push_back({"a", {}, before, any_version()});
    return plan;
}

/// Follows what each slot holds through a frame.
bool every_read_finds_its_version(const Plan& plan) {
    IdVector<std::optional<Id<Version>>, Slot> contents(plan.slots.size());
    const auto slot = [&](Id<Version> version) { return plan.slot_of[version].value(); };
    const auto is_there = [&](Id<Version> version) { return contents[slot(version)] == version; };
    contents[slot(plan.memories[0].before)] = plan.memories[0].before;
    for (const Step& step : plan.steps) {
        for (const Target* target : targets_of(std::get<Render>(step.work))) {
            if (target->over && !is_there(*target->over)) return false;
        }
        for (const Id<Version> version : written_by(step)) contents[slot(version)] = version;
        if (!std::ranges::all_of(sampled_by(step), is_there) || !std::ranges::all_of(written_by(step), is_there))
            return false;
    }
    return std::ranges::all_of(roots_of(plan), is_there) && std::ranges::all_of(plan.pinned, is_there);
}

}  // namespace

TEST_CASE("however slots are shared, no version is lost before its last read") {
    std::mt19937 random(2);
    for (int i = 0; i < 300; ++i) {
        Plan plan = random_plan(random);
        assign_slots(plan, Sharing::within_attachment);
        REQUIRE(every_read_finds_its_version(plan));
        const std::size_t unshared = plan.slots.size();
        assign_slots(plan, Sharing::across_attachments);
        REQUIRE(every_read_finds_its_version(plan));
        REQUIRE(plan.slots.size() <= unshared);
    }
}

}  // namespace weft
