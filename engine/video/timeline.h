#pragma once

#include <cstdint>
#include <filesystem>
#include <future>
#include <optional>
#include <string>
#include <vector>

#include "video/probe.h"
#include "weft/video.h"

// The frame rate that ffprobe reports is a guess from a file's first few timestamps. It is wrong for recordings from
// browsers and phones, and for animations whose delays vary. So the times of a video's pictures come from its packets,
// which can be listed without decoding them. Opening a file lists only its first packets, which give a rate. The rest
// are listed when the times are first needed, and decide whether that rate holds to the end.
namespace weft::video {

/// These are the values of ffprobe's -show_entries and -read_intervals that `read_timing` needs in its report.
inline constexpr const char* packet_entries = "packet=stream_index,pts,dts,duration,flags";
inline constexpr const char* first_packets = "%+#100";

/// Timing is what the start of a file tells about time.
struct Timing {
    std::string container;  ///< This is the name of ffmpeg's demuxer.
    double fps = 0;
    std::optional<double> seconds;
    double start = 0;       ///< This is the first picture's timestamp, in seconds.
    double file_start = 0;  ///< This is the earliest timestamp of any stream, in seconds.
    double tick = 0;        ///< Timestamps count in units of this many seconds.
    double first_tick = 0;  ///< This is `start` in ticks.
    /// If this is true, each picture has a timestamp of its own, which is the same however it is reached.
    bool can_seek = false;
    bool is_cut_short = false;        ///< If this is true, the file has fewer pictures than it says.
    bool claims_steady_rate = false;  ///< If this is true, the header's table of pictures averages exactly `fps`.
};

/// A Timeline is what all of a file's packets tell about time.
struct Timeline {
    FrameTimes times;
    /// If the times are not steady, this has each picture's timestamp, in ticks.
    std::vector<std::int64_t> stamps;
    /// If this is true, the file's clock jumps, as in recordings that were joined end to end, and ffmpeg must mend it.
    bool jumps = false;
};

/// `stream` is one of the streams in ffprobe's `report` on the file.
Timing read_timing(const std::filesystem::path& file, const Json& stream, const Json& report);

/// Returns the timeline of a header whose picture and timing have been read. The work waits until it is asked for.
std::shared_future<Timeline> read_timeline(const VideoHeader& header, const Json& report);

/// Returns `Timeline::jumps`, without listing the packets of a container whose clock cannot jump.
bool has_jumping_clock(const VideoHeader& header);

std::shared_future<Timeline> known_timeline(Timeline timeline);

/// Returns the times of pictures that start at `starts`, in seconds, and of which the last lasts for `last_duration`.
/// They are steady if they all fit `fps`, given that the file rounds them to a multiple of `tick`.
FrameTimes times_of_pictures(std::vector<double> starts, double last_duration, double fps, double tick);

}  // namespace weft::video
