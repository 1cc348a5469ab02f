#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "video/yuv.h"

namespace weft {

/// What ffprobe tells of a video file. Names of codecs and colour properties are ffmpeg's own.
struct VideoHeader {
    /// The timestamps of a file in which each picture has its own, however it is reached.
    struct Clock {
        double tick = 0;   ///< In seconds.
        double first = 0;  ///< The first picture's, in ticks.
    };
    struct Audio {
        int stream = 0;
        std::string codec;
    };

    /// One, unless it is made of images.
    std::vector<std::filesystem::path> files;
    bool is_images = false;
    int stream = 0;
    std::string decoder;  ///< Empty for ffmpeg's choice.
    Extent size;
    SampleType type = SampleType::uint8;
    bool alpha = false;

    double fps = 0;
    double start = 0;  ///< The first picture's timestamp, in seconds.
    std::optional<double> seconds;
    std::optional<Clock> clock;
    /// It has fewer pictures than it says.
    bool cut_short = false;
    /// The last picture may have no duration, though the stream's end is exact.
    bool ends_exactly = false;

    std::string pixel_format;
    video::ColourMatrix matrix = video::bt709;
    bool full_range = false;
    std::string primaries;
    std::string transfer;

    std::vector<Audio> audio;

    const std::filesystem::path& file() const { return files.front(); }
};

}  // namespace weft
