#pragma once

#include <optional>

#include "platform/process.h"
#include "video/header.h"

namespace weft::video {

/// Whether frames come as the planes of yuv.h. Otherwise they are an Image's pixels.
bool decodes_to_yuv(const VideoHeader& header);

/// The arguments with which ffmpeg writes the frames from `first` on to its standard output.
///
/// With `lead`, it seeks to that many seconds before the frame, which needs the header's clock. Where a seek lands is
/// up to the container; if the first key frame after it is too late to give the frame exactly, nothing is written.
Arguments decoding_arguments(const VideoHeader& header, double fps, int first, std::optional<double> lead);

}  // namespace weft::video
