#include "optimize/reuse.h"

#include <algorithm>

#include <fmt/core.h>

#include "plan/scalars.h"

namespace weft {
namespace {

/// Past this, still versions are made again rather than kept.
constexpr std::uint64_t most_pinned_bytes = std::uint64_t{1} << 30;

class Paces {
public:
    explicit Paces(const Plan& plan) : of_version_(plan.versions.size()) {
        for (const Id<Version> version : plan.versions.ids()) {
            const auto& origin = plan.versions[version].origin;
            if (const auto* supplied = std::get_if<Version::Supplied>(&origin)) of_version_[version] = supplied->pace;
            if (std::holds_alternative<Version::Remembered>(origin)) of_version_[version] = Pace::every_frame;
        }
        fastest_reader_ = of_version_;
        for (const Step& step : plan.steps) {
            Pace pace = fastest_pace(live_scalars_of(plan, step));
            for (const Id<Version> version : read_by(step)) pace = std::max(pace, of_version_[version]);
            for (const Id<Version> version : read_by(step))
                fastest_reader_[version] = std::max(fastest_reader_[version], pace);
            for (const Id<Version> version : written_by(step)) of_version_[version] = pace;
        }
    }

    bool is_outpaced(Id<Version> version) const { return of_version_[version] < fastest_reader_[version]; }

private:
    IdVector<Pace, Version> of_version_;
    IdVector<Pace, Version> fastest_reader_;
};

/// `is_worth_keeping` is asked of every step, in order.
template <class Predicate>
void pin(Workspace& workspace, Predicate is_worth_keeping) {
    Plan& plan = workspace.plan;
    plan.pinned.clear();
    if (!workspace.options.reuse || workspace.options.expected_frames <= 1) return;
    const Paces paces(plan);
    IdVector<bool, Version> is_root(plan.versions.size());
    for (const Memory& memory : plan.memories) is_root[memory.after] = true;
    std::uint64_t bytes = 0;
    for (const Step& step : plan.steps) {
        if (!is_worth_keeping(step)) continue;
        for (const Id<Version> version : written_by(step)) {
            const std::uint64_t size = workspace.layout_of(version).bytes();
            if (!paces.is_outpaced(version) || is_root[version] || bytes + size > most_pinned_bytes) continue;
            bytes += size;
            plan.pinned.push_back(version);
        }
    }
}

}  // namespace

void pin_dear_versions(Workspace& workspace) {
    // The work of making a version from the graph's textures, were all the steps fused.
    IdVector<double, Version> work(workspace.plan.versions.size());
    pin(workspace, [&](const Step& step) {
        const Fragment* fragment = workspace.per_pixel_fragment(step);
        double total = fragment ? workspace.cost.work(fragment->kernel) : ir::infinity;
        for (const Id<Version> version : read_by(step)) {
            if (workspace.is_written(version)) total += std::max(work[version] - workspace.cost.read(), 0.0);
        }
        for (const Id<Version> version : written_by(step)) work[version] = total;
        return total > 1.5 * workspace.cost.read();
    });
}

void pin_still_versions(Workspace& workspace) {
    pin(workspace, [](const Step& step) {
        const auto* render = std::get_if<Render>(&step.work);
        return !render || !render->calls.empty();
    });
    IdVector<bool, Version> pinned(workspace.plan.versions.size());
    for (const Id<Version> version : workspace.plan.pinned) pinned[version] = true;
    for (const Step& step : workspace.plan.steps) {
        for (const Id<Version> version : written_by(step)) {
            if (!pinned[version]) continue;
            workspace.note("reuse", true, step,
                           fmt::format("{} changes less often than its readers, so it is kept between frames",
                                       workspace.name_of(version)));
        }
    }
}

}  // namespace weft
