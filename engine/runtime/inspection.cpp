#include "runtime/inspection.h"

#include <algorithm>

#include <fmt/core.h>

#include "optimize/cull.h"
#include "plan/slots.h"
#include "runtime/codes.h"

namespace weft {
namespace {

constexpr std::size_t most_probes = 3;

/// The version itself, or the result of a new step that resolves it.
Id<Version> single_sampled(Id<Version> id, Plan& plan) {
    Version single{plan.versions[id].name, plan.versions[id].layout};
    if (std::exchange(single.layout.samples, 1) == 1) return id;
    const Id<Version> resolved = plan.versions.add(std::move(single));
    plan.steps.push_back({{}, Resolve{id, resolved}});
    return resolved;
}

}  // namespace

const Plan& Inspection::lower(PipelineState& source, const Moment& moment, std::uint64_t plan_number) {
    if (plan_number == plan_number_) return written_;
    Diagnostics repeated;  // The frame has been drawn, so these were reported then.
    const LoadedGraph& loaded = source.current();
    written_ = lower_graph(
        loaded, evaluate_graph(loaded, source.settings.size, moment, Expansion::what_runs, source.resources, repeated));
    assign_slots(written_, Sharing::within_attachment);
    plan_number_ = plan_number;
    graph_ = loaded.graph;
    max_memory_ = source.settings.max_memory;
    return written_;
}

const Inspection::Probe& Inspection::probe_for(std::span<const std::size_t> versions, Executor& executor) {
    const auto known = std::ranges::find_if(probes_, [&](const Probe& probe) {
        return probe.plan_number == plan_number_ && std::ranges::equal(probe.versions, versions);
    });
    if (known != probes_.end()) {
        probes_.splice(probes_.begin(), probes_, known);
        return probes_.front();
    }
    const auto plan = std::make_shared<Plan>(written_);
    for (const std::size_t index : versions) {
        if (index >= written_.versions.size()) {
            throw Failure(code::bad_setting, {}, fmt::format("the plan has no version {}", index));
        }
        if (const Version& version = written_.versions[{static_cast<std::uint32_t>(index)}];
            version.layout.shape != ImageShape::flat) {
            throw Failure(code::bad_setting, {},
                          fmt::format("'{}' is not a 2D image, so it cannot be shown", version.name));
        }
        plan->inspected.push_back(single_sampled({static_cast<std::uint32_t>(index)}, *plan));
    }
    cull(*plan);
    assign_slots(*plan, Sharing::across_attachments);
    require_memory(*plan, *graph_, max_memory_);
    probes_.push_front({plan_number_, {versions.begin(), versions.end()}, plan, executor.prepare(plan)});
    if (probes_.size() > most_probes) probes_.pop_back();
    return probes_.front();
}

std::vector<unsigned> Inspection::draw(std::span<const std::size_t> versions, const Moment& moment,
                                       const IdVector<SuppliedTexture, Texture>& textures, Executor& executor) {
    const Probe& probe = probe_for(versions, executor);
    const Numbers numbers = written_.formulas->evaluate(moment.now, moment.before).value();
    executor.run(probe.prepared, numbers, textures, {.reuse = false, .again = true});
    std::vector<unsigned> names;
    names.reserve(versions.size());
    for (const Id<Version> version : probe.plan->inspected) names.push_back(executor.texture_of(version));
    return names;
}

}  // namespace weft
