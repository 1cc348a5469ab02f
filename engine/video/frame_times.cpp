#include <algorithm>
#include <cmath>

#include "weft/video.h"

namespace weft {

FrameTimes::FrameTimes(std::vector<double> times, double fps) : fps_(fps) {
    if (times.size() >= 2) times_ = std::make_shared<const std::vector<double>>(std::move(times));
}

std::optional<int> FrameTimes::count() const {
    return times_ ? std::optional(static_cast<int>(times_->size()) - 1) : std::nullopt;
}

double FrameTimes::time_of(int index) const {
    if (!times_) return index / fps_;
    const int listed = std::clamp(index, 0, *count());
    return (*times_)[listed] + (index - listed) / fps_;
}

int FrameTimes::index_at(double seconds) const {
    // A time that was computed for the start of a frame must not fall just short of it.
    seconds += 1e-7;
    double index = std::floor(seconds * fps_);
    if (times_ && seconds >= times_->back()) {
        index = *count() + std::floor((seconds - times_->back()) * fps_);
    } else if (times_) {
        index = static_cast<double>(std::ranges::upper_bound(*times_, seconds) - times_->begin() - 1);
    }
    return index > 0 ? static_cast<int>(std::min(index, 2e9)) : 0;
}

double FrameTimes::fastest_rate() const {
    if (!times_) return fps_;
    double fastest = 0;
    for (int index = 0; index + 1 < *count(); ++index)
        fastest = std::max(fastest, 1 / (time_of(index + 1) - time_of(index) + 1e-7));
    return fastest;
}

Frame FrameTimes::frame(int index, double start) const {
    if (!times_) return Frame::at(index, fps_, start);
    return {.index = index,
            .time = start + time_of(index),
            .delta = time_of(index) - time_of(index - 1),
            .previous_time = start + time_of(index - 1)};
}

}  // namespace weft
