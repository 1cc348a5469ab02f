#pragma once

#include "base/codes.h"

namespace weft::code {

inline constexpr DiagnosticCode bad_setting{"bad-setting"};
inline constexpr DiagnosticCode not_a_preset{"not-a-preset"};
inline constexpr DiagnosticCode bad_preset{"bad-preset"};
inline constexpr DiagnosticCode input_not_given{"input-not-given"};
inline constexpr DiagnosticCode nothing_to_show{"nothing-to-show"};
inline constexpr DiagnosticCode input_left_out{"input-left-out", Severity::warning};
inline constexpr DiagnosticCode optimiser_fallback{"optimiser-fallback", Severity::warning};

}  // namespace weft::code
