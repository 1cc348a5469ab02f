#include "viewer/model/playback.h"

#include <algorithm>
#include <limits>

namespace weft::viewer {

void Playback::play(const std::string& texture, const Video& video) {
    const double fps = fps_.value_or(video.fps());
    tracks_.insert_or_assign(texture, Track{VideoReader(video, fps), fps, std::numeric_limits<int>::max()});
}

Status Playback::show(Pipeline& pipeline, double seconds) {
    for (auto& [texture, track] : tracks_) {
        const int index = static_cast<int>(std::clamp(seconds * track.fps + 1e-6, 0.0, 1e9));
        auto image = track.reader.frame(index % track.length);
        while (image && !*image && index % track.length > 0) {
            track.length = index % track.length;
            image = track.reader.frame(index % track.length);
        }
        if (!image) return {image.diagnostics};
        if (Status status = pipeline.set_texture(texture, *image); !status) return status;
    }
    return {};
}

}  // namespace weft::viewer
