#pragma once

#include <optional>

#include <weft/pipeline.h>

namespace weft::viewer {

/// Reloads a pipeline when its files change. It compares their times and sizes, which sees every way of saving, through
/// links and on network drives too. Times are seconds on any steady clock.
class Reloader {
public:
    /// The outcome of a reload, when there is one to show. Errors are held back for a moment, since an editor may be
    /// halfway through saving; a success is given at once.
    std::optional<Status> poll(Pipeline& pipeline, double now);
    /// When `poll` next has something to do.
    double next_poll() const { return next_poll_; }

private:
    double next_poll_ = 0;
    std::optional<double> interval_;
    std::optional<Status> held_;
    double held_until_ = 0;
};

}  // namespace weft::viewer
