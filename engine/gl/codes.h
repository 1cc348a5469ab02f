#pragma once

#include "platform/codes.h"

namespace weft::code {

inline constexpr DiagnosticCode driver_limit{"driver-limit"};
inline constexpr DiagnosticCode long_loops{"long-loops", Severity::warning};
inline constexpr DiagnosticCode driver_rejected{"driver-rejected"};
inline constexpr DiagnosticCode bad_host_texture{"bad-host-texture"};
inline constexpr DiagnosticCode bad_destination{"bad-destination"};

}  // namespace weft::code
