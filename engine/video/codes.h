#pragma once

#include "assets/codes.h"

namespace weft::code {

inline constexpr DiagnosticCode bad_video{"bad-video"};
inline constexpr DiagnosticCode damaged_video{"damaged-video", Severity::warning};
inline constexpr DiagnosticCode dropped_from_video{"dropped-from-video", Severity::warning};
inline constexpr DiagnosticCode slowed_gif{"slowed-gif", Severity::warning};
inline constexpr DiagnosticCode ffmpeg_missing{"ffmpeg-missing"};
inline constexpr DiagnosticCode ffmpeg_failed{"ffmpeg-failed"};

}  // namespace weft::code
