#include "cli/report.h"

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstdlib>

#include <spdlog/details/os.h>
#include <spdlog/logger.h>
#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <weft/printable.h>

namespace weft::cli {
namespace {

/// Standard error, with each message whole even when threads report at once.
spdlog::logger& messages() {
    static spdlog::logger logger = [] {
        spdlog::logger made("weft", std::make_shared<spdlog::sinks::stderr_sink_mt>());
        made.set_formatter(std::make_unique<spdlog::pattern_formatter>("%v", spdlog::pattern_time_type::utc, ""));
        return made;
    }();
    return logger;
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

}  // namespace weft::cli
