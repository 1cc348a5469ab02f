#pragma once

#include <optional>

#include <weft/pipeline.h>

namespace weft::viewer {

/// Reloads a pipeline when its files change. It compares their times and sizes, which sees every way of saving, through
/// links and on network drives too. Times are seconds on any steady clock.
class Reloader {
public:
    /// Returns the outcome of a reload, when there is one to show. Errors wait a moment, since an editor may be
    /// halfway through saving; a success is given at once.
    std::optional<Status> poll(Pipeline& pipeline, double now);
    /// Returns the time when `poll` next has work to do.
    double next_poll() const { return next_poll_; }

private:
    double next_poll_ = 0;
    std::optional<double> interval_;
    std::optional<Status> pending_;
    double pending_until_ = 0;
};

}  // namespace weft::viewer
