#pragma once

// These classes read and write video through the `ffmpeg` and `ffprobe` programs (5.1 or later) on the PATH. To run a
// graph on a video, give each frame of a VideoReader to `Pipeline::set_texture`, and each `Renderer::read` to a
// VideoWriter. None of it needs an OpenGL context. See docs/video.md.

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "weft/diagnostic.h"
#include "weft/image.h"

namespace weft {

struct VideoHeader;

/// A Video describes a video file from its header. It holds no frames, and is cheap to copy.
class Video {
public:
    /// Opens a file, whose contents decide its type. Playlists are refused, so no other file is ever read.
    static Result<Video> open(const std::filesystem::path& file);

    /// Makes a video of images, with no need for ffmpeg. The first image gives the size and the sample type.
    static Result<Video> of_images(std::vector<std::filesystem::path> images, double fps);

    /// Returns the video's one file, or the images that it was made of.
    const std::vector<std::filesystem::path>& files() const;
    /// Returns the size at which the video is shown: upright, and with square pixels.
    Extent size() const;
    /// Returns the frames' sample type. For a video file, that is uint16 if it has more than 8 bits, and else uint8.
    SampleType type() const;
    double fps() const;
    /// Returns an estimate of the length, if the header has one. Only reading finds the exact end.
    std::optional<double> seconds() const;
    bool has_audio() const;

private:
    friend class VideoReader;
    friend class VideoWriter;
    explicit Video(std::shared_ptr<const VideoHeader> header) : header_(std::move(header)) {}
    std::shared_ptr<const VideoHeader> header_;
};

/// A VideoReader gives a video's frames, decoding a few ahead on a thread of its own.
class VideoReader {
public:
    /// Frame n is the picture that shows n / `fps` seconds after the first, whatever the video's own rate.
    VideoReader(const Video& video, double fps);
    VideoReader(VideoReader&& other) noexcept;
    VideoReader& operator=(VideoReader&& other) noexcept;
    ~VideoReader();

    /// Returns a frame, or a null pointer past the end. Frames may be read in any order, but going back or far ahead
    /// costs a seek.
    Result<std::shared_ptr<const Image>> frame(int index);
    /// Starts decoding towards a frame in the background, and returns at once.
    void prepare(int index);

private:
    struct State;
    std::unique_ptr<State> state_;
};

struct VideoOptions {
    double fps = 60;
    /// If this is true, a .mov or .mkv file keeps alpha even if the first frame is opaque.
    bool alpha = false;
    /// If the frames were made from this video, its audio is kept, and so are its tags if it has wide colour.
    std::optional<Video> source;
    double source_start = 0;               ///< The first frame is this many seconds into `source`.
    std::optional<double> source_seconds;  ///< This many seconds of audio are kept; the default is all the rest.
};

/// A VideoWriter encodes frames on a thread of its own. Until `finish` succeeds, an existing file stays as it was.
class VideoWriter {
public:
    /// Starts a file, whose extension chooses its type. It fails at once if the file is unwritable or ffmpeg missing.
    static Result<VideoWriter> create(const std::filesystem::path& file, const VideoOptions& options = {});

    VideoWriter(VideoWriter&& other) noexcept;
    VideoWriter& operator=(VideoWriter&& other) noexcept;
    ~VideoWriter();

    /// Adds a frame, which must have the size of the first. It waits only if the encoder is some frames behind.
    Status write(Image frame);
    /// Waits for the encoder, and puts the finished file in its place.
    Status finish();

private:
    struct State;
    explicit VideoWriter(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

/// Returns whether VideoWriter knows the file's extension: .mp4, .m4v, .mov, .mkv, .webm or .gif, in any letter case.
bool can_save_video(const std::filesystem::path& file);
/// Returns the most frames a second that a file with this extension can play: 50 for a GIF, and else infinity.
double fastest_rate(const std::filesystem::path& file);

/// Returns whether to try a file as a Video: it is not empty, and is neither an image nor a look-up table.
bool may_be_video(const std::filesystem::path& file);

}  // namespace weft
