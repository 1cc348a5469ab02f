#include "optimize/optimize.h"

#include <algorithm>
#include <chrono>

#include "optimize/debugging.h"
#include "optimize/passes/passes.h"
#include "plan/slots.h"

namespace weft {
namespace {

struct Optimisation {
    std::string_view name;
    void (*run)(Workspace&);
};

constexpr Optimisation culling{"cull", [](Workspace& workspace) { cull(workspace.plan); }};

/// Each of these leaves a plan that can run and that keeps the promise, so any of them can be left out.
constexpr Optimisation optimisations[] = {
    culling,
    {"lift", lift_shaders},
    {"constants", clear_constants},
    culling,
    {"copy", remove_copies},
    {"channels", drop_unread_channels},
    {"narrow", find_narrower_formats},
    {"nearest", sample_nearest},
    {"isolate", isolate_still_steps},
    {"budget", spend_error_budget},
    {"hoist", hoist_uniform_work},
    {"fuse", fuse},
    {"specialise", specialise},
    culling,
    {"tile", tile},
    {"append", append_tails},
    {"tile", move_to_compute},
    {"tile", interleave_pixels},
    {"narrow", narrow_formats},
    {"reuse", pin_still_versions},
    {"alias", [](Workspace& workspace) { workspace.sharing = Sharing::across_attachments; }},
};

}  // namespace

std::vector<std::string> optimisation_names() {
    std::vector<std::string> names;
    for (const auto& [name, run] : optimisations) {
        if (std::ranges::count(names, name) == 0) names.emplace_back(name);
    }
    return names;
}

Optimizer::Optimizer() : listings_(std::make_unique<ir::ListingCache>()) {}

Optimizer::~Optimizer() = default;

Plan Optimizer::optimize(Plan plan, const OptimizerOptions& options) {
    listings_->sweep();
    Workspace workspace(std::move(plan), options, *listings_);
    for (const auto& [name, run] : optimisations) {
        if (std::ranges::count(options.skipped, name) > 0) continue;
        const auto start = std::chrono::steady_clock::now();
        run(workspace);
        const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
        if (options.verify) verify(workspace.plan, name);
        if (options.observer) options.observer(name, took.count(), workspace.plan);
    }
    for_each_call(workspace.plan, [](const Step&, const Render&, DrawCall& call) { call.fragment.reset(); });
    assign_slots(workspace.plan, workspace.sharing);
    return std::move(workspace.plan);
}

}  // namespace weft
