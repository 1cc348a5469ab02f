#pragma once

#include <optional>

#include "assets/video/header.h"
#include "assets/video/process.h"

namespace weft::video {

/// The arguments with which ffmpeg writes the frames from `first` on to its standard output, each as an Image's pixels.
///
/// With `lead`, it seeks to that many seconds before the frame, which needs the header's clock. Where a seek lands is
/// up to the container; if the first key frame after it is too late to give the frame exactly, nothing is written.
Arguments decoding_arguments(const VideoHeader& header, double fps, int first, std::optional<double> lead);

}  // namespace weft::video
