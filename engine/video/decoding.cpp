#include "video/decoding.h"

#include <fmt/core.h>

#include "video/ffmpeg.h"

namespace weft::video {
namespace {

/// Filters that put the pictures on a steady clock whose ticks are frames, with the video's first picture at 0.
std::string timing_filters(const VideoHeader& header, double fps, int first, bool sought) {
    // Without `pass`, a last picture with no duration is lost. With it, an end that is rounded up adds a frame.
    const std::string steady = fmt::format("fps={}:eof_action={}", fps, header.ends_exactly ? "pass" : "round");
    if (!header.clock) return "setpts=PTS-STARTPTS," + steady;
    const double origin = header.clock->first;
    if (!sought) return fmt::format("setpts=PTS-({}),{}:start_time=0", origin, steady);
    // Pictures before a key frame may be wrong. If that comes too late, a timestamp past `end` stops the stream.
    constexpr std::int64_t end = std::int64_t{1} << 52;
    const double latest = origin + first / fps / header.clock->tick + 0.5;
    return fmt::format("select='st(0,ld(0)+key)',setpts='if(lte(STARTPTS,{}),PTS-({}),{})',trim=end_pts={},{}", latest,
                       origin, end, end, steady);
}

std::string pixel_filters(const VideoHeader& header) {
    const std::string scale = fmt::format("scale={}:{}", header.size.width, header.size.height);
    if (decodes_to_yuv(header)) return scale + ",format=yuv420p";
    const bool is_deep_yuv = header.type == SampleType::uint16 && header.pixel_format.starts_with("yuv");
    const std::string gain = is_deep_yuv && !header.full_range ? gain_filter(sixteen_bit_gain) + "," : "";
    // Without these flags, ffmpeg's colours are up to 3/255 too dark.
    constexpr const char* flags = "bilinear+accurate_rnd+full_chroma_int";
    return fmt::format("{}:in_color_matrix={}:in_range={}:flags={},format={},{}vflip", scale, header.matrix.name,
                       header.full_range ? "pc" : "auto", flags, pixel_format(header.type), gain);
}

}  // namespace

bool decodes_to_yuv(const VideoHeader& header) {
    return header.pixel_format == "yuv420p" && !header.full_range && header.size == even_size(header.size);
}

Arguments decoding_arguments(const VideoHeader& header, double fps, int first, std::optional<double> lead) {
    Arguments arguments = common_options();
    if (lead) arguments += seek_options(header.start + first / fps - *lead);
    if (!header.decoder.empty()) arguments += {"-c:v", header.decoder};
    // The filters count frames, so they must outlast a change of size in the stream.
    arguments += {"-reinit_filter", "0"};
    arguments += input_options(header.file());
    const std::string filters = fmt::format(
        "{},trim=start_pts={},{}", timing_filters(header, fps, first, lead.has_value()), first, pixel_filters(header));
    arguments += {"-map", fmt::format("0:{}", header.stream), "-vf", filters, "-fps_mode", "passthrough"};
    // Each thread of the raw encoder would only hold another frame.
    return arguments += {"-threads", "1", "-f", "rawvideo", "pipe:1"};
}

}  // namespace weft::video
