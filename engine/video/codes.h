#pragma once

#include "assets/codes.h"

namespace weft::code {

inline constexpr Code bad_video{"bad-video"};
inline constexpr Code damaged_video{"damaged-video", Severity::warning};
inline constexpr Code slowed_gif{"slowed-gif", Severity::warning};
inline constexpr Code ffmpeg_missing{"ffmpeg-missing"};
inline constexpr Code ffmpeg_failed{"ffmpeg-failed"};

}  // namespace weft::code
