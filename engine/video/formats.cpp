#include "video/formats.h"

#include <algorithm>

#include "base/spelling.h"

namespace weft::video {
namespace {

const std::vector<VideoEncoder>& video_encoders() {
    static const std::vector<VideoEncoder> table{
        {.codec = Codec::h264,
         .options = {"-c:v", "libx264", "-preset", "veryfast"},
         .quality = {"-crf", "18"},
         .plain = "yuv420p",
         .needs_even_sides = true,
         .can_interlace = true,
         .settings_option = "-x264-params"},
        {.codec = Codec::h265,
         .options = {"-c:v", "libx265", "-preset", "veryfast"},
         .quality = {"-crf", "18"},
         .plain = "yuv420p",
         .hdr = "yuv420p10le",
         .needs_even_sides = true,
         .settings_option = "-x265-params"},
        {.codec = Codec::vp9,
         .options = {"-c:v", "libvpx-vp9", "-cpu-used", "5", "-row-mt", "1"},
         .quality = {"-crf", "24", "-b:v", "0"},
         .plain = "yuv420p",
         .with_alpha = "yuva420p",
         .hdr = "yuv420p10le"},
        {.codec = Codec::prores,
         .options = {"-c:v", "prores_ks", "-profile:v", "4444"},
         .plain = "yuv444p10le",
         .with_alpha = "yuva444p10le",
         .hdr = "yuv444p10le",
         .hdr_with_alpha = "yuva444p10le",
         .can_interlace = true},
        // The flags turn off the comparing of one frame's indices with another's, as each has its own palette.
        {.codec = Codec::gif, .options = {"-c:v", "gif", "-gifflags", "0"}, .plain = "pal8", .with_alpha = "pal8"},
    };
    return table;
}

constexpr AudioEncoder aac{"aac", "mono|stereo|3.0|4.0|5.0|5.1|7.1"};
constexpr AudioEncoder opus{"libopus", "mono|stereo|3.0|quad|5.0|5.1|6.1|7.1"};

const std::vector<Container>& containers() {
    using enum Codec;
    static const std::vector<Container> table{
        {.extensions = {".mp4", ".m4v"},
         .muxer = "mp4",
         .family = Family::quicktime,
         .codecs = {h264, h265},
         .lossy_audio = &aac,
         .holds_flac = true,
         .copied_audio = {"aac", "mp3", "ac3", "eac3", "alac", "flac"},
         .subtitle_encoder = "mov_text"},
        {.extensions = {".mov"},
         .muxer = "mov",
         .family = Family::quicktime,
         .codecs = {h264, h265, prores},
         .lossy_audio = &aac,
         .holds_pcm = true,
         .copied_audio = {"aac", "alac", "ac3", "pcm_s16le", "pcm_s16be", "pcm_s24le"},
         .subtitle_encoder = "mov_text"},
        {.extensions = {".mkv"},
         .muxer = "matroska",
         .family = Family::matroska,
         .codecs = {h264, h265, vp9, prores},
         .lossy_audio = &aac,
         .holds_flac = true,
         .holds_pcm = true,
         .copied_audio = {"aac", "mp3", "ac3", "eac3", "opus", "vorbis", "flac", "alac", "truehd", "dts", "pcm_s16le",
                          "pcm_s24le"},
         .subtitle_encoder = "srt",
         .copied_subtitles = {"subrip", "ass", "webvtt", "dvd_subtitle", "dvb_subtitle", "hdmv_pgs_subtitle"},
         .holds_attachments = true},
        {.extensions = {".webm"},
         .muxer = "webm",
         .family = Family::matroska,
         .codecs = {vp9},
         .lossy_audio = &opus,
         .copied_audio = {"opus", "vorbis"},
         .subtitle_encoder = "webvtt",
         .copied_subtitles = {"webvtt"}},
        {.extensions = {".gif"}, .muxer = "gif", .family = Family::gif, .codecs = {gif}},
    };
    return table;
}

}  // namespace

const Container* find_container(const std::filesystem::path& file) {
    const std::string extension = ascii_lower(file.extension().string());
    for (const Container& container : containers()) {
        if (std::ranges::count(container.extensions, extension) > 0) return &container;
    }
    return nullptr;
}

const VideoEncoder* find_encoder(const Container& container, bool is_hdr, bool alpha) {
    for (const Codec codec : container.codecs) {
        const VideoEncoder& encoder = *std::ranges::find(video_encoders(), codec, &VideoEncoder::codec);
        if (encoder.format_for(is_hdr, alpha)) return &encoder;
    }
    return nullptr;
}

}  // namespace weft::video
