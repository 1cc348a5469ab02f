#pragma once

#include <string>
#include <vector>

#include <weft/pipeline.h>
#include <weft/video.h>

namespace weft::cli {

struct VideoInput {
    std::string texture;  ///< Empty for the graph's first.
    Video video;

    /// A blank frame, which is all that checking and planning need.
    Settings::Input stand_in() const;
};

/// Plays videos into the textures that they were given for.
class VideoFeed {
public:
    VideoFeed(const std::vector<VideoInput>& inputs, const FrameTimes& times);

    /// Starts on the way to a frame, and returns at once.
    void prepare(int index);
    /// Gives each texture its frame. False if a video ends before it; stops if one cannot be read.
    bool show(Pipeline& pipeline, int index);

private:
    std::vector<std::pair<std::string, VideoReader>> readers_;
};

}  // namespace weft::cli
