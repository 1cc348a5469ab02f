#include "base/diagnostics.h"

#include <algorithm>
#include <new>

#include <fmt/core.h>

#include "base/codes.h"
#include "weft/printable.h"

namespace weft {
namespace {

constexpr std::size_t most_diagnostics = 1000;
/// Only this many bytes are quoted on each side of the caret, as a whole file may be one line.
constexpr std::size_t quoted_context = 100;

bool starts_character(char byte) { return (byte & 0xC0) != 0x80; }

int count_characters(std::string_view text) {
    return static_cast<int>(std::count_if(text.begin(), text.end(), starts_character));
}

void place(Diagnostic& diagnostic, const Location& at) {
    if (!at) return;
    diagnostic.file = at.file->path().string();
    diagnostic.line = at.line();
    const std::string_view line = at.file->line_text(diagnostic.line);
    const std::size_t byte = std::min(at.offset - at.file->line_start(diagnostic.line), line.size());
    diagnostic.column = count_characters(line.substr(0, byte)) + 1;

    std::size_t begin = byte - std::min(byte, quoted_context);
    std::size_t end = std::min(line.size(), begin + 2 * quoted_context);
    while (begin < byte && !starts_character(line[begin])) ++begin;
    while (end < line.size() && end > byte && !starts_character(line[end])) --end;
    diagnostic.source_line = line.substr(begin, end - begin);
    diagnostic.caret = count_characters(line.substr(begin, byte - begin)) + 1;
}

}  // namespace

Diagnostic make_diagnostic(DiagnosticCode code, const Location& at, std::string message, std::string hint) {
    Diagnostic diagnostic{code.severity, std::string(code.name), std::move(message), std::move(hint)};
    place(diagnostic, at);
    return diagnostic;
}

void Diagnostics::report(DiagnosticCode code, const Location& at, std::string message, std::string hint) {
    // Finding a column takes as long as the line, so only do it for what will be shown.
    const bool shown = list_.size() < most_diagnostics || (code.severity == Severity::error && !has_errors());
    add(make_diagnostic(code, shown ? at : Location{}, std::move(message), std::move(hint)));
}

void Diagnostics::add(Diagnostic diagnostic, const Location& fallback) {
    const bool is_error = diagnostic.severity == Severity::error;
    if (is_error) ++error_count_;
    if (list_.size() >= most_diagnostics && !(is_error && error_count_ == 1)) return;
    if (diagnostic.file.empty()) place(diagnostic, fallback);
    auto identity = fmt::format("{}:{}:{}:{}", diagnostic.file, diagnostic.line, diagnostic.column, diagnostic.message);
    if (seen_.insert(std::move(identity)).second) list_.push_back(std::move(diagnostic));
}

void Diagnostics::add(std::span<const Diagnostic> diagnostics, const Location& fallback) {
    for (const Diagnostic& diagnostic : diagnostics) add(diagnostic, fallback);
}

Diagnostic current_failure() {
    try {
        throw;
    } catch (const Failure& failure) {
        return failure.diagnostic();
    } catch (const std::bad_alloc&) {
        return make_diagnostic(code::out_of_memory, {}, "out of memory");
    } catch (const std::exception& error) {
        return make_diagnostic(code::internal, {}, error.what(), "this is a fault in Weft: please report it");
    }
}

bool has_errors(std::span<const Diagnostic> diagnostics) {
    return std::any_of(diagnostics.begin(), diagnostics.end(),
                       [](const Diagnostic& diagnostic) { return diagnostic.severity == Severity::error; });
}

std::string to_text(const Diagnostic& diagnostic, bool colour) {
    const auto paint = [colour](std::string_view style, std::string_view text) {
        return colour ? fmt::format("\x1b[{}m{}\x1b[0m", style, text) : std::string(text);
    };
    std::string where = diagnostic.file.empty() ? "weft" : printable(diagnostic.file);
    if (diagnostic.line > 0) where += fmt::format(":{}:{}", diagnostic.line, diagnostic.column);
    const std::string severity =
        diagnostic.severity == Severity::error ? paint("1;31", "error:") : paint("1;35", "warning:");

    std::string text = fmt::format("{} {} {} [{}]\n", paint("1", where + ":"), severity, printable(diagnostic.message),
                                   diagnostic.code);
    if (!diagnostic.source_line.empty()) {
        text += fmt::format("{:>5} | {}\n      | {:{}}{}\n", diagnostic.line, printable(diagnostic.source_line), "",
                            std::max(diagnostic.caret - 1, 0), paint("1;32", "^"));
    }
    if (!diagnostic.hint.empty()) text += fmt::format("{} {}\n", paint("1;36", "  hint:"), printable(diagnostic.hint));
    return text;
}

}  // namespace weft
