#pragma once

#include <chrono>
#include <string>

namespace weft::cli {

/// A bar with the time left, on standard error if that is a terminal. Short work shows none.
class Progress {
public:
    /// `unit` is a plural, such as "frames". `total` may be an estimate, or 0 if there is none.
    Progress(std::string unit, double total) : unit_(std::move(unit)), total_(total) {}
    ~Progress();
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;

    void advance();

private:
    using Clock = std::chrono::steady_clock;

    std::string unit_;
    double total_;
    int done_ = 0;
    Clock::time_point first_done_;
    Clock::time_point last_shown_ = Clock::now();
};

}  // namespace weft::cli
