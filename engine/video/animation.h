#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "video/header.h"

struct WebPAnimDecoder;

/// An animated PNG or WebP is a video. ffmpeg decodes the first, but not the second, which libwebp decodes here.
namespace weft::video {

enum class Animation { none, png, webp };

/// Returns which type of animation a file is, from its first few chunks.
Animation animation_in(const std::filesystem::path& file);

VideoHeader read_webp_header(const std::filesystem::path& file);

/// A WebpAnimation gives the pictures of an animated WebP in order, as each is drawn over those before it.
class WebpAnimation {
public:
    explicit WebpAnimation(const VideoHeader& header);

    /// Returns a picture, or null past the end. `index` must not be less than it was in the last call.
    std::shared_ptr<const Image> picture(int index);

private:
    const VideoHeader& header_;
    std::string bytes_;
    std::shared_ptr<WebPAnimDecoder> decoder_;
    int decoded_ = 0;
    std::uint8_t* canvas_ = nullptr;  ///< The decoder owns these pixels.
};

}  // namespace weft::video
