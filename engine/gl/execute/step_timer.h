#pragma once

#include <chrono>
#include <vector>

#include "gl/context/object.h"
#include "gl/executor.h"

namespace weft::opengl {

/// Times the steps of one plan. Timestamps, unlike elapsed-time queries, can be taken inside a host's own query.
class StepTimer {
public:
    explicit StepTimer(std::size_t steps) : milliseconds_(steps) {}

    /// Collects the results that are ready. A frame is timed in the background only if none are awaited.
    void begin_frame(StepTiming timing);
    void begin_step();
    void end_step(std::uint32_t step);

    bool is_waiting() const { return !awaited_.empty(); }
    const std::vector<double>& milliseconds() const { return milliseconds_; }

private:
    using Clock = std::chrono::steady_clock;

    void collect();
    void stamp(std::size_t query);

    StepTiming timing_ = StepTiming::none;
    std::vector<double> milliseconds_;
    Clock::time_point step_start_;
    /// Step `awaited_[i]` ran between the stamps i and i + 1.
    std::vector<std::uint32_t> awaited_;
    std::vector<Object<Kind::query>> stamps_;
};

}  // namespace weft::opengl
