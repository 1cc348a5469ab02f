#pragma once

#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace weft {

enum class Severity { warning, error };

/// One problem, and where it is.
struct Diagnostic {
    Severity severity = Severity::error;
    std::string code;         ///< Stable, and listed in docs/diagnostics.md.
    std::string message;      ///< What is wrong.
    std::string hint;         ///< How to fix it; may be empty.
    std::string file;         ///< Empty if the problem has no place.
    int line = 0;             ///< From 1; 0 if the problem has no place.
    int column = 0;           ///< From 1, in characters.
    std::string source_line;  ///< The text of that line, or the part of a long line around the column.
    int caret = 0;            ///< The column within `source_line`.

    bool operator==(const Diagnostic&) const = default;
};

/// The message as a compiler prints it: place, cause and code, then the source line with a caret, then the hint.
std::string to_text(const Diagnostic& diagnostic, bool colour = false);

bool has_errors(std::span<const Diagnostic> diagnostics);

/// The outcome of a call that can fail: true unless its diagnostics hold an error.
struct [[nodiscard]] Status {
    std::vector<Diagnostic> diagnostics;

    explicit operator bool() const { return !has_errors(diagnostics); }
};

/// A value with any warnings, or the errors that say why there is none.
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
