#include <algorithm>

#include <fmt/core.h>

#include "optimize/passes/passes.h"
#include "plan/plan.h"

namespace weft {
namespace {

/// Past this, still versions are made again rather than kept.
constexpr std::uint64_t most_pinned_bytes = std::uint64_t{1} << 30;

/// Causes lists what can make a version change from one frame to the next.
struct Causes {
    Pace pace = Pace::constant;
    /// This has a bit for each of the graph's textures whose pace is left open.
    std::uint64_t textures = 0;

    void include(const Causes& other) {
        pace = std::max(pace, other.pace);
        textures |= other.textures;
    }
    bool operator==(const Causes&) const = default;
};

enum class TexturePaces {
    as_given,
    /// Each may hold still or not. A photo then gets the same shaders alone as in a batch, and so the same bits.
    open
};

/// Finds the versions that can hold still while a step that reads them has to run.
IdVector<bool, Version> find_outpaced(const Plan& plan, TexturePaces texture_paces) {
    IdVector<Causes, Version> causes(plan.versions.size());
    for (const Id<Version> version : plan.versions.ids()) {
        const auto& origin = plan.versions[version].origin;
        if (std::holds_alternative<Version::Remembered>(origin)) causes[version].pace = Pace::every_frame;
        const auto* supplied = std::get_if<Version::Supplied>(&origin);
        if (!supplied) continue;
        causes[version] = texture_paces == TexturePaces::open ? Causes{.textures = 1ULL << supplied->texture.index % 64}
                                                              : Causes{.pace = supplied->pace};
    }
    IdVector<bool, Version> outpaced(plan.versions.size());
    for (const Step& step : plan.steps) {
        Causes of_step{fastest_pace(live_scalars_of(plan, step))};
        for (const Id<Version> version : read_by(step)) of_step.include(causes[version]);
        for (const Id<Version> version : read_by(step)) {
            if (causes[version].pace != Pace::every_frame && causes[version] != of_step) outpaced[version] = true;
        }
        for (const Id<Version> version : written_by(step)) causes[version] = of_step;
    }
    return outpaced;
}

/// `is_worth_keeping` is asked of every step, in order.
template <class Predicate>
void pin(Workspace& workspace, TexturePaces texture_paces, Predicate is_worth_keeping) {
    Plan& plan = workspace.plan;
    plan.pinned.clear();
    if (!workspace.options.reuse) return;
    const IdVector<bool, Version> outpaced = find_outpaced(plan, texture_paces);
    IdVector<bool, Version> is_root(plan.versions.size());
    for (const Memory& memory : plan.memories) is_root[memory.after] = true;
    std::uint64_t bytes = 0;
    for (const Step& step : plan.steps) {
        if (!is_worth_keeping(step)) continue;
        for (const Id<Version> version : written_by(step)) {
            const std::uint64_t size = workspace.plan.versions[version].layout.bytes();
            if (!outpaced[version] || is_root[version] || bytes + size > most_pinned_bytes) continue;
            bytes += size;
            plan.pinned.push_back(version);
        }
    }
}

}  // namespace

void isolate_still_steps(Workspace& workspace) {
    // This is the work of making a version from the graph's textures, were all the steps fused.
    IdVector<double, Version> work(workspace.plan.versions.size());
    const double read = workspace.cost.prices().nearest_read;
    pin(workspace, TexturePaces::open, [&](const Step& step) {
        const Fragment* fragment = workspace.per_pixel_fragment(step);
        double total = fragment ? workspace.cost.work(fragment->kernel()) : ir::infinity;
        for (const Id<Version> version : read_by(step)) {
            if (workspace.is_written(version)) total += std::max(work[version] - read, 0.0);
        }
        for (const Id<Version> version : written_by(step)) work[version] = total;
        return total > 1.5 * read;
    });
}

void pin_still_versions(Workspace& workspace) {
    pin(workspace, TexturePaces::as_given, [&](const Step& step) {
        const auto* render = std::get_if<Render>(&step.work);
        return !workspace.options.one_frame && (!render || !render->calls.empty());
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
