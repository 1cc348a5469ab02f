#include "plan/plan.h"

#include <utility>

#include <fmt/core.h>

namespace weft {

std::vector<Id<Version>> roots_of(const Plan& plan) {
    std::vector<Id<Version>> roots = plan.inspected;
    roots.push_back(plan.result);
    for (const Memory& memory : plan.memories) roots.push_back(memory.after);
    return roots;
}

Id<Version> single_sampled(Id<Version> version, Plan& plan) {
    ImageLayout layout = plan.versions[version].layout.image();
    if (std::exchange(layout.samples, 1) == 1) return version;
    const Id<Version> resolved = plan.versions.add(
        {.name = plan.versions[version].name, .layout = layout, .owner = plan.versions[version].owner});
    plan.steps.push_back({{}, Resolve{version, resolved}});
    return resolved;
}

Id<Version> extract_part(Id<Version> version, ImagePart part, Plan& plan) {
    const Version whole = plan.versions[version];
    const Id<Version> result = plan.versions.add({.name = fmt::format("{} layer {}", whole.name, part.layer),
                                                  .layout = whole.layout.image().part_at(part.level),
                                                  .owner = whole.owner});
    plan.steps.push_back({{}, Gather{{.result = result}, {{.source = version, .from = part}}}});
    return result;
}

std::vector<Id<PassLabel>> culled_passes(const Plan& plan) {
    IdVector<bool, PassLabel> runs(plan.passes.size());
    for (const Step& step : plan.steps) {
        for (const Id<PassLabel> pass : step.passes) runs[pass] = true;
    }
    std::vector<Id<PassLabel>> culled = plan.passes.ids();
    std::erase_if(culled, [&](Id<PassLabel> pass) -> bool { return runs[pass]; });
    return culled;
}

std::uint64_t attachment_bytes(const Plan& plan) {
    IdVector<bool, Slot> mipmapped(plan.slots.size());
    for (const Step& step : plan.steps) {
        for (const Access& access : accesses_of(step)) {
            const auto slot = plan.slot_of[access.version];
            if (slot && access.mipmapped) mipmapped[*slot] = true;
        }
    }
    std::uint64_t total = 0;
    for (const Id<Slot> slot : plan.slots.ids()) {
        const std::uint64_t bytes = plan.slots[slot].layout.bytes();
        total += mipmapped[slot] ? bytes + bytes / 3 : bytes;
    }
    return total;
}

}  // namespace weft
