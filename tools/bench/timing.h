#pragma once

#include <algorithm>
#include <ctime>
#include <functional>
#include <vector>

namespace bench {

/// Returns the median time of a frame on a clock, after two to warm up.
inline double median_ms(int frames, clockid_t clock, const std::function<void()>& draw) {
    const auto now_ms = [clock] {
        timespec time{};
        clock_gettime(clock, &time);
        return 1e3 * static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_nsec);
    };
    draw();
    draw();
    std::vector<double> times(frames);
    for (double& time : times) {
        const double start = now_ms();
        draw();
        time = now_ms() - start;
    }
    std::sort(times.begin(), times.end());
    return times[times.size() / 2];
}

}  // namespace bench
