#pragma once

#include "base/codes.h"

namespace weft::code {

inline constexpr Code bad_setting{"bad-setting"};
inline constexpr Code not_a_preset{"not-a-preset"};
inline constexpr Code bad_preset{"bad-preset"};
inline constexpr Code input_not_given{"input-not-given"};
inline constexpr Code nothing_to_show{"nothing-to-show"};
inline constexpr Code input_left_out{"input-left-out", Severity::warning};
inline constexpr Code optimiser_fallback{"optimiser-fallback", Severity::warning};

}  // namespace weft::code
