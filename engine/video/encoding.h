#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "assets/color/convert.h"
#include "video/formats.h"
#include "video/header.h"

namespace weft::video {

/// An Encoding says how one video is written.
struct Encoding {
    const Container* container = nullptr;
    VideoOptions options;
    const VideoHeader* source = nullptr;  ///< This is the header of `options.source`.
    FrameTimes times;                     ///< These are the file's own, so its first frame is at 0.

    /// `choose_pictures` sets the rest.
    const VideoEncoder* encoder = nullptr;
    Extent size;
    ImageEncoding frames;  ///< Frames are converted to this before ffmpeg gets them.
    FieldOrder fields = FieldOrder::progressive;
};

/// An EncoderCommand is ffmpeg's command line, while it is put together.
struct EncoderCommand {
    Arguments inputs;
    Arguments output;
    /// These name what the source has and the file will lack, as in "its chapters".
    std::vector<std::string> dropped;
};

/// Returns the times of the frames that `options` describes, counted from the first, or a steady rate if the container
/// cannot play them.
FrameTimes times_to_write(const VideoOptions& options, const Container& container);

/// Chooses the codec and the colour space that keep the look of a video's first frame.
void choose_pictures(Encoding& encoding, const Image& first);

/// Returns the command with which ffmpeg encodes the frames on its standard input. The file's name is still to come.
EncoderCommand encoder_command(const Encoding& encoding);

/// Returns the bytes to send before a frame's pixels, which give its time. At a steady rate there are none.
std::string frame_header(const Encoding& encoding, int index);

}  // namespace weft::video
