#include "cli/progress.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "cli/report.h"

namespace weft::cli {
namespace {

std::string clock_text(double seconds) {
    const long long whole = std::llround(std::ceil(std::min(seconds, 1e9)));
    if (whole < 3600) return fmt::format("{}:{:02}", whole / 60, whole % 60);
    return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

}  // namespace

Progress::~Progress() { show_status({}); }

void Progress::advance() {
    constexpr std::chrono::milliseconds interval{200};
    constexpr int width = 24;
    const Clock::time_point now = Clock::now();
    // The first includes compiling, so the rate is that of the rest.
    if (++done_ == 1) first_done_ = now;
    if (done_ == 1 || now - last_shown_ < interval) return;
    last_shown_ = now;
    const double rate = (done_ - 1) / std::chrono::duration<double>(now - first_done_).count();
    if (total_ < done_) return show_status(fmt::format("{} {}, {:.1f} a second", done_, unit_, rate));
    const std::string filled(static_cast<std::size_t>(width * (done_ / total_)), '#');
    show_status(fmt::format("[{:-<{}}] {}/{:.0f} {}, {:.1f} a second, {} left", filled, width, done_, total_, unit_,
                            rate, clock_text((total_ - done_) / rate)));
}

}  // namespace weft::cli
