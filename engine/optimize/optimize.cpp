#include "optimize/optimize.h"

#include "optimize/channels.h"
#include "optimize/constants.h"
#include "optimize/copies.h"
#include "optimize/cull.h"
#include "optimize/fuse.h"
#include "optimize/generate.h"
#include "optimize/hoist.h"
#include "optimize/nearest.h"
#include "optimize/reuse.h"
#include "optimize/specialise.h"
#include "optimize/ties.h"
#include "plan/slots.h"

namespace weft {
namespace {

using Optimisation = void (*)(Workspace&);

void cull_again(Workspace& workspace) { cull(workspace.plan); }

void alias(Workspace& workspace) { assign_slots(workspace.plan, Sharing::across_attachments); }

/// What follows specialising, in order. Each leaves a plan that gives the same image.
constexpr Optimisation optimisations[] = {
    clear_constants,   cull_again, remove_copies, drop_unread_channels, cull_again, sample_nearest,     guard_ties,
    pin_dear_versions, fuse,       cull_again,    hoist_uniform_work,   generate,   pin_still_versions, alias,
};

}  // namespace

struct Optimizer::Cache {
    ListingCache listings;
};

Optimizer::Optimizer() : cache_(std::make_unique<Cache>()) {}

Optimizer::~Optimizer() = default;

Plan Optimizer::optimize(Plan plan, const OptimizerOptions& options) {
    cache_->listings.sweep();
    cull(plan);
    Workspace workspace(std::move(plan), options);
    specialise(workspace, cache_->listings);
    for (const Optimisation optimisation : optimisations) optimisation(workspace);
    return std::move(workspace.plan);
}

}  // namespace weft
