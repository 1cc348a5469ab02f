#pragma once

#include <optional>

#include <weft/frame.h>

namespace weft::viewer {

/// A Clock says which frame the viewer is at.
class Clock {
public:
    /// With `fps`, every frame is that far from the last, as in `weft render`. Without, time follows the wall's.
    Clock(double start, std::optional<double> fps);

    const Frame& frame() const { return frame_; }
    double start() const { return start_; }
    /// Returns the latest time that it has been at.
    double furthest() const { return furthest_; }
    /// Returns the frames a second of a steady run.
    double rate() const { return fps_.value_or(60); }
    /// Returns the least wall time between two frames.
    double period() const { return fps_ ? 1 / *fps_ : 0; }
    /// Returns the frame of a steady run that is nearest to a time.
    int index_at(double time) const;

    /// Moves on, after `elapsed` seconds of wall time.
    void advance(double elapsed);
    /// Moves on by one frame of a steady run.
    void step();
    void jump(int index);

private:
    void move_to(const Frame& frame);

    double start_;
    std::optional<double> fps_;
    Frame frame_;
    double furthest_;
};

/// Returns the date and time of day on this machine.
Date local_date();

}  // namespace weft::viewer
