#include "cli/video_inputs.h"

#include "cli/report.h"

namespace weft::cli {

Settings::Input VideoInput::stand_in() const {
    return {texture, std::make_shared<const Image>(video.blank_frame()), true};
}

VideoFeed::VideoFeed(const std::vector<VideoInput>& inputs, const FrameTimes& times) {
    for (const VideoInput& input : inputs) readers_.emplace_back(input.texture, VideoReader(input.video, times));
}

void VideoFeed::prepare(int index) {
    for (auto& [texture, reader] : readers_) reader.prepare(index);
}

bool VideoFeed::show(Pipeline& pipeline, int index) {
    prepare(index);
    for (auto& [texture, reader] : readers_) {
        const std::shared_ptr<const Image> image = require(reader.frame(index));
        if (!image) return false;
        require(pipeline.set_texture(texture, image));
    }
    return true;
}

}  // namespace weft::cli
