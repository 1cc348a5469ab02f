#pragma once

#include "base/diagnostics.h"

namespace weft::code {

inline constexpr DiagnosticCode unreadable_file{"unreadable-file"};
inline constexpr DiagnosticCode unwritable_file{"unwritable-file"};
inline constexpr DiagnosticCode wrong_encoding{"wrong-encoding"};
inline constexpr DiagnosticCode limit{"limit"};
inline constexpr DiagnosticCode out_of_memory{"out-of-memory"};
inline constexpr DiagnosticCode internal{"internal"};

}  // namespace weft::code
