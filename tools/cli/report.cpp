#include "cli/report.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include <fmt/core.h>
#include <spdlog/details/os.h>
#include <spdlog/logger.h>
#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <weft/printable.h>

namespace weft::cli {
namespace {

/// Returns the logger for standard error, which keeps each message whole even when threads report at once.
spdlog::logger& messages() {
    static spdlog::logger logger = [] {
        spdlog::logger made("weft", std::make_shared<spdlog::sinks::stderr_sink_mt>());
        made.set_formatter(std::make_unique<spdlog::pattern_formatter>("%v", spdlog::pattern_time_type::utc, ""));
        return made;
    }();
    return logger;
}

std::string clock_text(double seconds) {
    const long long whole = std::llround(std::ceil(std::min(seconds, 1e9)));
    if (whole < 3600) return fmt::format("{}:{:02}", whole / 60, whole % 60);
    return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

}  // namespace

void print(std::span<const Diagnostic> diagnostics) {
    if (diagnostics.empty()) return;
    show_status({});
    const bool colour = spdlog::details::os::in_terminal(stderr) && !std::getenv("NO_COLOR");
    for (const Diagnostic& diagnostic : diagnostics) messages().info("{}", to_text(diagnostic, colour));
}

void note(std::string_view text) {
    show_status({});
    messages().info("{}\n", printable(text));
}

void warn(std::string code, std::string message) {
    print(std::array{Diagnostic{Severity::warning, std::move(code), std::move(message)}});
}

void show_status(std::string_view text) {
    static std::atomic<bool> showing;
    if (!spdlog::details::os::in_terminal(stderr) || (!showing.exchange(!text.empty()) && text.empty())) return;
    // Wrapping is off meanwhile, as only the last row of a wrapped line could be erased.
    messages().info("\r\033[K\033[?7l{}\033[?7h", printable(text));
}

void emit(std::string_view lines) {
    std::string text;
    for (std::size_t start = 0; start < lines.size();) {
        const std::size_t end = std::min(lines.find('\n', start), lines.size());
        text.append(printable(lines.substr(start, end - start))).append(lines.substr(end, 1));
        start = end + 1;
    }
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
        fail(Exit::failure, "cannot write to standard output");
    }
}

Exit status_for(std::span<const Diagnostic> diagnostics) {
    if (std::ranges::count(diagnostics, "bad-setting", &Diagnostic::code) > 0) return Exit::usage;
    return has_errors(diagnostics) ? Exit::failure : Exit::success;
}

void fail(Exit status, std::string message, std::string hint) {
    const char* code = status == Exit::usage ? "bad-setting" : "unwritable-file";
    print(std::array{Diagnostic{Severity::error, code, std::move(message), std::move(hint)}});
    throw Stop{status};
}

void require(const Status& status) {
    print(status.diagnostics);
    if (!status) throw Stop{status_for(status.diagnostics)};
}

Progress::~Progress() { show_status({}); }

void Progress::advance() {
    constexpr std::chrono::milliseconds interval{200};
    constexpr int width = 24;
    const Clock::time_point now = Clock::now();
    // The first item's time includes compiling, so the rate is measured over the rest.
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
