#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <weft/renderer.h>

#include "cli/video_inputs.h"

namespace weft::cli {

/// The options of every command that takes a graph, as they were typed.
struct GraphOptions {
    std::string size;
    std::vector<std::string> params;
    std::string preset;
    std::vector<std::string> inputs;
    double time = 0;
    std::optional<double> fps;
    bool no_optimize = false;
    std::vector<std::string> skipped_optimisations;
    std::string max_memory;

    /// These are set by `open_videos`.
    std::vector<VideoInput> videos;
    Status videos_opened;

    /// Moves those of `inputs` that are videos or numbered images to `videos`.
    void open_videos();
    double rate() const { return fps.value_or(videos.empty() ? 60 : videos.front().video.fps()); }
    /// Returns the steady rate of `--fps`, or else the times of the first video's pictures, which may take a while.
    FrameTimes times() const;
    Frame frame(int index) const { return times().frame(index, time); }
    /// Stops with a usage error if one of them is malformed. A video is there as a blank frame.
    Settings settings() const;
};

/// A renderer on a context of its own.
struct Headless {
    HeadlessContext context;
    Renderer renderer;

    /// Stops if the graph is wrong or there is no OpenGL.
    static Headless open(const std::filesystem::path& graph, const Settings& settings, const RendererOptions& options);
};

}  // namespace weft::cli
