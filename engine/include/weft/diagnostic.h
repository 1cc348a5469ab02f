#pragma once

// Weft reports problems as values, and never prints or exits. A call that can fail returns a Status, or a Result if it
// also has a value. Either converts to true on success, and may carry warnings even then.

#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace weft {

enum class Severity { warning, error };

/// A Diagnostic describes one problem and where it is.
struct Diagnostic {
    Severity severity = Severity::error;
    std::string code;         ///< The code is stable between releases, and docs/diagnostics.md lists it.
    std::string message;      ///< The message says what is wrong.
    std::string hint;         ///< The hint says how to fix the problem, and may be empty.
    std::string file;         ///< The file's name is empty if the problem has no place.
    int line = 0;             ///< Lines count from 1. The line is 0 if the problem has no place.
    int column = 0;           ///< Columns count from 1, in characters and not in bytes.
    std::string source_line;  ///< This is the text of `line`, or the part of a long line around `column`.
    int caret = 0;            ///< The caret is the problem's column within `source_line`.

    bool operator==(const Diagnostic&) const = default;
};

/// Formats a diagnostic as a compiler would: place, cause and code, then the source line with a caret, then the hint.
/// With `colour`, the text has ANSI escape codes for a terminal.
std::string to_text(const Diagnostic& diagnostic, bool colour = false);

bool has_errors(std::span<const Diagnostic> diagnostics);

/// A Status is the outcome of a call that can fail. It is true unless its diagnostics hold an error.
struct [[nodiscard]] Status {
    std::vector<Diagnostic> diagnostics;

    explicit operator bool() const { return !has_errors(diagnostics); }
};

/// A Result holds a value with any warnings, or else the errors that say why there is no value. Dereferencing one that
/// has no value throws std::bad_optional_access.
template <class T>
struct [[nodiscard]] Result {
    std::optional<T> value;
    std::vector<Diagnostic> diagnostics;

    explicit operator bool() const { return value.has_value(); }
    T& operator*() & { return value.value(); }
    const T& operator*() const& { return value.value(); }
    T operator*() && { return std::move(value).value(); }
    T* operator->() { return &value.value(); }
    const T* operator->() const { return &value.value(); }
};

}  // namespace weft
