#pragma once

#include <filesystem>

namespace weft::video {

/// Whether a GIF ends inside one of its blocks, which ffmpeg passes over in silence. It need not have a trailer.
bool gif_is_cut_short(const std::filesystem::path& file);

}  // namespace weft::video
