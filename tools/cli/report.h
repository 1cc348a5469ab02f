#pragma once

#include <chrono>
#include <span>
#include <string>
#include <string_view>

#include <weft/diagnostic.h>

/// All that the command prints goes through here, where control characters are kept from reaching the terminal.
namespace weft::cli {

enum class Exit { success = 0, failure = 1, usage = 2 };

/// A Stop is thrown to end the command, once the reason has been printed.
struct Stop {
    Exit status;
};

/// Prints to standard error, in colour on a terminal.
void print(std::span<const Diagnostic> diagnostics);
/// Prints a line for people to standard error.
void note(std::string_view text);
/// Prints a warning of the command's own.
void warn(std::string code, std::string message);
/// On a terminal, shows a line that the next status or message replaces.
void show_status(std::string_view text);
/// Prints a result to standard output, and stops if that cannot be written.
/// Line breaks are kept, so a name that may hold one goes through `printable` first.
void emit(std::string_view lines);

/// Returns the exit status that these call for.
Exit status_for(std::span<const Diagnostic> diagnostics);

/// Prints an error of the command's own, and stops.
[[noreturn]] void fail(Exit status, std::string message, std::string hint = {});

/// Prints an outcome's diagnostics, and stops if it failed.
void require(const Status& status);

template <class T>
T require(Result<T> result) {
    require(Status{std::move(result.diagnostics)});
    return *std::move(result);
}

/// Progress shows a bar with the time left, if standard error is a terminal. Short work shows none.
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
