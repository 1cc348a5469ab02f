#pragma once

#include "base/diagnostics.h"

namespace weft::code {

inline constexpr Code unreadable_file{"unreadable-file"};
inline constexpr Code unwritable_file{"unwritable-file"};
inline constexpr Code wrong_encoding{"wrong-encoding"};
inline constexpr Code limit{"limit"};
inline constexpr Code out_of_memory{"out-of-memory"};
inline constexpr Code internal{"internal"};

}  // namespace weft::code
