#include "video/encoding.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/spelling.h"
#include "video/ffmpeg.h"

namespace weft::video {
namespace {

struct Muxer {
    const char* name;
    const char* audio_encoder;
    std::vector<std::string_view> audio_codecs;  ///< Those that players expect in it.
};

Muxer muxer_of(Container container) {
    switch (container) {
        case Container::mp4: return {"mp4", "aac", {"aac", "mp3", "ac3", "eac3"}};
        case Container::mov: return {"mov", "aac", {"aac", "alac", "ac3", "pcm_s16le", "pcm_s16be", "pcm_s24le"}};
        case Container::matroska:
            return {
                "matroska", "aac", {"aac", "mp3", "ac3", "eac3", "opus", "vorbis", "flac", "pcm_s16le", "pcm_s24le"}};
        case Container::webm: return {"webm", "libopus", {"opus", "vorbis"}};
        case Container::gif: break;
    }
    return {"gif", nullptr};
}

/// Opens the source as a second input, with the first frame's sound at time 0.
Arguments audio_input(const VideoHeader& source, const VideoOptions& options) {
    constexpr double lead = 1;  // For the decoder to settle after a seek.
    const double start = source.start + options.source_start;
    Arguments arguments{"-itsoffset", fmt::format("{:.6f}", -start)};
    if (source.clock && options.source_start > lead) arguments += seek_options(start - lead);
    return arguments += input_options(source.file());
}

Arguments audio_options(const VideoHeader& source, const VideoOptions& options, const Muxer& muxer) {
    // Compressed audio can be cut only between its packets, so only the whole of it is copied.
    const bool whole = options.source_start == 0 && !options.source_seconds;
    const bool copied = whole && std::ranges::all_of(source.audio, [&](const VideoHeader::Audio& audio) {
                            return std::ranges::count(muxer.audio_codecs, audio.codec) > 0;
                        });
    Arguments arguments{"-map_chapters", "-1"};
    for (const VideoHeader::Audio& audio : source.audio) arguments += {"-map", fmt::format("1:{}", audio.stream)};
    if (copied) return arguments += {"-c:a", "copy"};

    std::string filters = "atrim=start=0,aresample=async=1:first_pts=0";
    if (options.source_seconds) filters += fmt::format(",atrim=end={:.6f}", *options.source_seconds);
    return arguments += {"-af", filters + ",aformat=channel_layouts=mono|stereo|5.1|7.1", "-c:a", muxer.audio_encoder};
}

/// Samples go through a graph as they are stored, so those of a wide or HDR source keep its tags.
Arguments tagged(const Encoding& encoding, const std::string& filters) {
    const VideoHeader* source = encoding.source;
    const bool wide = source && (source->primaries == "bt2020" || source->primaries == "smpte432");
    const bool hdr = wide && (source->transfer == "smpte2084" || source->transfer == "arib-std-b67");
    const std::string primaries = wide ? source->primaries : "bt709";
    const std::string transfer = hdr ? source->transfer : "bt709";
    const std::string matrix = primaries == "bt2020" ? "bt2020nc" : "bt709";
    // Older versions of ffmpeg take the tags from the options, and newer ones from the frames.
    Arguments arguments{
        "-vf", fmt::format("{}setsar=1,setparams=range=tv:colorspace={}:color_primaries={}:color_trc={}", filters,
                           matrix, primaries, transfer)};
    return arguments +=
           {"-color_range", "tv", "-colorspace", matrix, "-color_primaries", primaries, "-color_trc", transfer};
}

Arguments converted(const Encoding& encoding, std::string_view format) {
    const std::string gain =
        encoding.sample_type() == SampleType::uint16 ? gain_filter(1 / sixteen_bit_gain) + "," : "";
    // Without full_chroma_inp, an odd row's last chroma is mixed with whatever follows the row.
    constexpr const char* flags = "bilinear+accurate_rnd+full_chroma_inp";
    return tagged(encoding, fmt::format("vflip,{}scale=out_color_matrix={}:out_range=tv:flags={},format={},", gain,
                                        encoding.matrix().name, flags, format));
}

Arguments picture_options(const Encoding& encoding) {
    switch (encoding.codec) {
        case Codec::h264: {
            Arguments arguments{"-c:v", "libx264", "-preset", "veryfast", "-crf", "18"};
            return arguments += tagged(encoding, "");
        }
        case Codec::vp9: {
            Arguments arguments{"-c:v", "libvpx-vp9", "-crf", "24", "-b:v", "0", "-cpu-used", "5", "-row-mt", "1"};
            return arguments += converted(encoding, "yuva420p");
        }
        case Codec::prores: {
            Arguments arguments{"-c:v", "prores_ks", "-profile:v", "4444"};
            return arguments += converted(encoding, "yuva444p10le");
        }
        case Codec::gif: break;
    }
    // A palette for each frame, as one for them all would keep every frame in memory until the last. The flags turn off
    // the encoder's comparing of one frame's indices with another's.
    const std::string palettes = "split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1";
    return {"-vf", "vflip," + palettes + ":dither=bayer:bayer_scale=4", "-gifflags", "0"};
}

}  // namespace

std::optional<Container> find_container(const std::filesystem::path& file) {
    const std::string extension = ascii_lower(file.extension().string());
    if (extension == ".mp4" || extension == ".m4v") return Container::mp4;
    if (extension == ".mov") return Container::mov;
    if (extension == ".mkv") return Container::matroska;
    if (extension == ".webm") return Container::webm;
    if (extension == ".gif") return Container::gif;
    return std::nullopt;
}

Codec choose_codec(Container container, bool alpha) {
    if (container == Container::gif) return Codec::gif;
    if (container == Container::webm || (container == Container::matroska && alpha)) return Codec::vp9;
    return container == Container::mov && alpha ? Codec::prores : Codec::h264;
}

Arguments encoding_arguments(const Encoding& encoding, const std::filesystem::path& file) {
    const Muxer muxer = muxer_of(encoding.container);
    const double fps =
        encoding.codec == Codec::gif ? std::min(encoding.options.fps, fastest_gif) : encoding.options.fps;
    Arguments arguments = common_options();
    const Extent size = encoding.takes_yuv() ? even_size(encoding.size) : encoding.size;
    arguments +=
        {"-f", "rawvideo", "-pixel_format", encoding.takes_yuv() ? "yuv420p" : pixel_format(encoding.sample_type())};
    arguments += {"-video_size", fmt::format("{}x{}", size.width, size.height)};
    arguments += {"-framerate", fmt::format("{}", fps), "-i", "pipe:0"};
    const bool audible = muxer.audio_encoder && encoding.source && !encoding.source->audio.empty();
    if (audible) arguments += audio_input(*encoding.source, encoding.options);
    arguments += {"-map", "0:v"};
    if (audible) arguments += audio_options(*encoding.source, encoding.options, muxer);
    arguments += picture_options(encoding);
    if (encoding.container == Container::mp4 || encoding.container == Container::mov)
        arguments += {"-movflags", "+faststart+write_colr"};
    return arguments += {"-f", muxer.name, "-y", file_url(file)};
}

}  // namespace weft::video
