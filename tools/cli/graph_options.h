#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <weft/pipeline.h>
#include <weft/renderer.h>
#include <weft/video.h>

namespace weft::cli {

struct VideoInput {
    std::string texture;  ///< An empty name means the graph's first texture.
    Video video;

    /// Returns a black frame of the video's size and type, which is all that checking and planning need.
    Settings::Input placeholder() const;
};

/// Plays videos into the textures that they were given for.
class VideoFeed {
public:
    VideoFeed(const std::vector<VideoInput>& inputs, const FrameTimes& times);

    /// Starts decoding towards a frame in the background.
    void prepare(int index);
    /// Gives each texture its frame. Returns false if a video ends before it, and stops if one cannot be read.
    bool show(Pipeline& pipeline, int index);

private:
    std::vector<std::pair<std::string, VideoReader>> readers_;
};

/// These are the options of every command that takes a graph, as they were typed.
struct GraphOptions {
    std::vector<std::string> followed_by;
    std::string size;
    std::vector<std::string> params;
    std::string preset;
    std::vector<std::string> inputs;
    double time = 0;
    std::optional<double> fps;
    bool no_optimize = false;
    std::vector<std::string> skipped_optimisations;
    std::string max_memory;
    std::optional<int> device;

    /// These are set by `open_videos`.
    std::vector<VideoInput> videos;
    Status videos_opened;

    /// If `graph` names a model's file, this makes that an input, and puts the example `model` in its place.
    void open_model(std::string& graph);
    void open_model(std::optional<std::string>& graph);
    /// Moves those of `inputs` that are videos or numbered images to `videos`.
    void open_videos(bool will_draw_headless);
    double rate() const { return fps.value_or(videos.empty() ? 60 : videos.front().video.fps()); }
    /// Returns the steady rate of `--fps`, or else the times of the first video's pictures, which may take a while.
    FrameTimes times() const;
    Frame frame(int index) const { return times().frame(index, time); }
    /// Stops with a usage error if an option is malformed. Each video is given as a placeholder frame.
    Settings settings() const;
};

/// Headless holds a renderer, with a context of its own that needs no display.
struct Headless {
    HeadlessContext context;
    Renderer renderer;

    /// Stops if the graph is wrong or there is no OpenGL.
    static Headless open(const std::filesystem::path& graph, const Settings& settings, const RendererOptions& options,
                         std::optional<int> device);
};

}  // namespace weft::cli
