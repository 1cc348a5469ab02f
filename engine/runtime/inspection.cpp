#include "runtime/inspection.h"

#include <algorithm>

#include <fmt/core.h>

#include "optimize/passes/passes.h"
#include "plan/slots.h"
#include "runtime/codes.h"

namespace weft {
namespace {

constexpr std::size_t max_captures = 3;

}  // namespace

const Plan& Inspection::lower(PipelineState& source, const FramePair& frames, std::uint64_t plan_number) {
    if (plan_number == plan_number_) return written_;
    Diagnostics repeated;  // The frame has been drawn, so these were reported then.
    written_ = lower_graph(source.plan_key(), source.evaluate(frames, repeated));
    assign_slots(written_, Sharing::within_attachment);
    plan_number_ = plan_number;
    return written_;
}

const Inspection::Capture& Inspection::capture_for(const PipelineState& source, std::span<const std::size_t> versions,
                                                   Executor& executor) {
    const auto known = std::ranges::find_if(captures_, [&](const Capture& capture) {
        return capture.plan_number == plan_number_ && std::ranges::equal(capture.versions, versions);
    });
    if (known != captures_.end()) {
        captures_.splice(captures_.begin(), captures_, known);
        return captures_.front();
    }
    const auto plan = std::make_shared<Plan>(written_);
    for (const std::size_t index : versions) {
        if (index >= written_.versions.size()) {
            throw Failure(code::bad_setting, {}, fmt::format("the plan has no version {}", index));
        }
        if (const Version& version = written_.versions[{static_cast<std::uint32_t>(index)}];
            version.layout.is_buffer() || version.layout.image().shape != ImageShape::flat) {
            throw Failure(code::bad_setting, {},
                          fmt::format("'{}' is not a 2D image, so it cannot be shown", version.name));
        }
        plan->inspected.push_back(single_sampled({static_cast<std::uint32_t>(index)}, *plan));
    }
    cull(*plan);
    assign_slots(*plan, Sharing::across_attachments);
    require_memory(*plan, *source.loaded().graph, source.settings().max_memory);
    captures_.push_front({plan_number_, {versions.begin(), versions.end()}, plan, executor.prepare(plan)});
    if (captures_.size() > max_captures) captures_.pop_back();
    return captures_.front();
}

std::vector<unsigned> Inspection::draw(const PipelineState& source, std::span<const std::size_t> versions,
                                       const FramePair& frames, const IdVector<SuppliedTexture, Texture>& textures,
                                       Executor& executor) {
    const Capture& capture = capture_for(source, versions, executor);
    const Numbers numbers = written_.formulas->evaluate(frames.now, frames.before).value();
    executor.run(capture.prepared, numbers, textures, {.reuse = false, .again = true});
    std::vector<unsigned> names;
    names.reserve(versions.size());
    for (const Id<Version> version : capture.plan->inspected) names.push_back(executor.texture_of(version));
    return names;
}

}  // namespace weft
