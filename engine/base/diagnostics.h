#pragma once

#include <exception>
#include <string>
#include <string_view>
#include <type_traits>
#include <unordered_set>
#include <vector>

#include "base/source.h"
#include "weft/diagnostic.h"

namespace weft {

/// A DiagnosticCode is a kind of problem. Each folder lists its own in codes.h.
struct DiagnosticCode {
    std::string_view name;
    Severity severity = Severity::error;
};

Diagnostic make_diagnostic(DiagnosticCode code, const Location& at, std::string message, std::string hint = {});

/// A Failure is thrown by work that cannot go on after one problem. It never crosses the public API.
class Failure : public std::exception {
public:
    Failure(DiagnosticCode code, const Location& at, std::string message, std::string hint = {})
        : diagnostic_(make_diagnostic(code, at, std::move(message), std::move(hint))) {}
    explicit Failure(Diagnostic diagnostic) : diagnostic_(std::move(diagnostic)) {}

    const Diagnostic& diagnostic() const { return diagnostic_; }
    const char* what() const noexcept override { return diagnostic_.message.c_str(); }

private:
    Diagnostic diagnostic_;
};

/// Collects problems, each once, in the order that they were found.
class Diagnostics {
public:
    void report(DiagnosticCode code, const Location& at, std::string message, std::string hint = {});
    /// A diagnostic with no place of its own, such as a missing file's, is put at `fallback`.
    void add(Diagnostic diagnostic, const Location& fallback = {});
    void add(std::span<const Diagnostic> diagnostics, const Location& fallback = {});

    /// Counts repeats too, so that two readings tell whether the work between them failed.
    std::size_t error_count() const { return error_count_; }
    bool has_errors() const { return error_count_ > 0; }
    const std::vector<Diagnostic>& list() const { return list_; }

private:
    std::vector<Diagnostic> list_;
    std::unordered_set<std::string> seen_;
    std::size_t error_count_ = 0;
};

/// Runs one independent part of the work, and reports its Failure.
template <class Work>
void report_failure(Diagnostics& diagnostics, const Work& work) {
    try {
        work();
    } catch (const Failure& failure) {
        diagnostics.add(failure.diagnostic());
    }
}

/// Returns the exception being handled, as a diagnostic.
Diagnostic current_failure();

/// Runs `work(diagnostics)` at the edge of the public API, and returns a Status, or a Result of what it returns.
template <class Work>
auto guarded(Work&& work) {
    using Value = std::invoke_result_t<Work, Diagnostics&>;
    std::conditional_t<std::is_void_v<Value>, Status, Result<Value>> outcome;
    Diagnostics diagnostics;
    try {
        if constexpr (std::is_void_v<Value>) {
            work(diagnostics);
        } else if (Value value = work(diagnostics); !diagnostics.has_errors()) {
            outcome.value.emplace(std::move(value));
        }
    } catch (const std::exception&) {
        diagnostics.add(current_failure());
    }
    outcome.diagnostics = diagnostics.list();
    return outcome;
}

}  // namespace weft
