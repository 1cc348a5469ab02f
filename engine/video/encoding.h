#pragma once

#include <filesystem>
#include <optional>

#include "platform/process.h"
#include "video/header.h"
#include "weft/video.h"

namespace weft::video {

enum class Container { mp4, mov, matroska, webm, gif };
enum class Codec { h264, vp9, prores, gif };

/// A GIF's delays are hundredths of a second, and players take a delay of one for ten.
inline constexpr double fastest_gif = 50;

/// The container that a file's extension names.
std::optional<Container> find_container(const std::filesystem::path& file);

/// H.264, which every player has, unless the container lacks it or alpha can be kept.
Codec choose_codec(Container container, bool alpha);

struct Encoding {
    Container container = Container::mp4;
    Codec codec = Codec::h264;
    Extent size;
    VideoOptions options;
    const VideoHeader* source = nullptr;  ///< That of `options.source`.

    /// Whether frames go as the planes of yuv.h. Otherwise they are an Image's pixels.
    bool takes_yuv() const { return codec == Codec::h264; }
    SampleType sample_type() const { return codec == Codec::prores ? SampleType::uint16 : SampleType::uint8; }
    ColourMatrix matrix() const { return source && source->primaries == "bt2020" ? bt2020 : bt709; }
};

/// The arguments with which ffmpeg makes a file of the frames on its standard input.
Arguments encoding_arguments(const Encoding& encoding, const std::filesystem::path& file);

}  // namespace weft::video
