#include "viewer/model/reloader.h"

#include <algorithm>
#include <utility>

namespace weft::viewer {
namespace {

constexpr double time_to_finish_saving = 0.15;

/// More files are looked at less often, so that watching costs about the same.
double poll_interval(const Pipeline& pipeline) {
    return std::clamp(0.002 * static_cast<double>(pipeline.files().size()), 0.025, 0.5);
}

}  // namespace

std::optional<Status> Reloader::poll(Pipeline& pipeline, double now) {
    if (now < next_poll_) return std::nullopt;
    if (pipeline.is_stale()) {
        pending_ = pipeline.reload();
        pending_until_ = *pending_ ? now : now + time_to_finish_saving;
        interval_.reset();
    }
    if (!interval_) interval_ = poll_interval(pipeline);
    next_poll_ = now + *interval_;
    return now >= pending_until_ ? std::exchange(pending_, std::nullopt) : std::nullopt;
}

}  // namespace weft::viewer
