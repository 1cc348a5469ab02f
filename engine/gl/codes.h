#pragma once

#include "platform/codes.h"

namespace weft::code {

inline constexpr Code driver_limit{"driver-limit"};
inline constexpr Code long_loops{"long-loops", Severity::warning};
inline constexpr Code driver_rejected{"driver-rejected"};
inline constexpr Code bad_host_texture{"bad-host-texture"};
inline constexpr Code bad_destination{"bad-destination"};

}  // namespace weft::code
