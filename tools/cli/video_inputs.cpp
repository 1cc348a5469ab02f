#include "cli/video_inputs.h"

#include "cli/report.h"

namespace weft::cli {

Settings::Input VideoInput::stand_in() const {
    auto blank = std::make_shared<Image>(Image{video.size(), video.type()});
    blank->pixels.resize(blank->row_bytes() * blank->size.height);
    return {texture, std::move(blank), true};
}

VideoFeed::VideoFeed(const std::vector<VideoInput>& inputs, double fps) {
    for (const VideoInput& input : inputs) readers_.emplace_back(input.texture, VideoReader(input.video, fps));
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
