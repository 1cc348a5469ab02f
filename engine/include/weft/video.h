#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "weft/diagnostic.h"
#include "weft/image.h"

/// Video in and out, through the `ffmpeg` and `ffprobe` programs (5.1 or later) on the PATH.
namespace weft {

struct VideoHeader;

/// A video file, as its header describes it.
class Video {
public:
    /// Its contents decide its type. Playlists are refused, so nothing but this file is ever read.
    static Result<Video> open(const std::filesystem::path& file);

    /// Plays images in turn, with no need for ffmpeg. The first gives the size and type.
    static Result<Video> of_images(std::vector<std::filesystem::path> images, double fps);

    /// The one file, or the images.
    const std::vector<std::filesystem::path>& files() const;
    /// As it is shown: upright, and with square pixels.
    Extent size() const;
    /// uint16 if a file has more than 8 bits, and else uint8.
    SampleType type() const;
    double fps() const;
    /// An estimate, which may be missing. Only reading finds the exact end.
    std::optional<double> seconds() const;
    bool has_audio() const;

private:
    friend class VideoReader;
    friend class VideoWriter;
    explicit Video(std::shared_ptr<const VideoHeader> header) : header_(std::move(header)) {}
    std::shared_ptr<const VideoHeader> header_;
};

/// Gives a video's frames, decoding a few ahead on a thread of its own.
class VideoReader {
public:
    /// Frame n is the picture that shows n / `fps` seconds after the first, whatever the video's own rate.
    VideoReader(const Video& video, double fps);
    VideoReader(VideoReader&& other) noexcept;
    VideoReader& operator=(VideoReader&& other) noexcept;
    ~VideoReader();

    /// A null image past the end. A frame is the same in any order; going back, or far ahead, costs a seek.
    Result<std::shared_ptr<const Image>> frame(int index);
    /// Starts on the way to a frame, and returns at once.
    void prepare(int index);

private:
    struct State;
    std::unique_ptr<State> state_;
};

struct VideoOptions {
    double fps = 60;
    /// Keeps alpha in a .mov or .mkv file even if the first frame is opaque.
    bool alpha = false;
    /// The video that the frames were made from. Its audio is kept, and so are its tags if it has wide colour.
    std::optional<Video> source;
    double source_start = 0;               ///< The time in `source` of the first frame, in seconds.
    std::optional<double> source_seconds;  ///< How much of its audio to keep; by default all that is left.
};

/// Encodes frames on a thread of its own. The file appears on `finish`; until then an existing one is as it was.
class VideoWriter {
public:
    /// The extension chooses the type. It fails now if the file cannot be written, or ffmpeg is missing.
    static Result<VideoWriter> create(const std::filesystem::path& file, const VideoOptions& options = {});

    VideoWriter(VideoWriter&& other) noexcept;
    VideoWriter& operator=(VideoWriter&& other) noexcept;
    ~VideoWriter();

    /// Waits only if the encoder is some frames behind. All frames have one size.
    Status write(Image frame);
    Status finish();

private:
    struct State;
    explicit VideoWriter(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

/// Whether VideoWriter knows the file's extension: .mp4, .m4v, .mov, .mkv, .webm or .gif, in any letter case.
bool can_save_video(const std::filesystem::path& file);
/// The most frames a second that such a file can play: 50 for a GIF, and else infinity.
double fastest_rate(const std::filesystem::path& file);

/// Whether a texture's file is one to open as a Video: it holds something, but neither an image nor a look-up table.
bool may_be_video(const std::filesystem::path& file);

}  // namespace weft
