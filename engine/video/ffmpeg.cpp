#include "video/ffmpeg.h"

#include <algorithm>
#include <bit>
#include <sstream>
#include <system_error>

#include <fmt/format.h>

#include "assets/text/numbers.h"
#include "video/codes.h"

namespace weft::video {
namespace {

/// These demuxers hold their own frames. The rest include playlists and image patterns, which name other files.
constexpr const char* demuxers =
    "mov,matroska,avi,mpegts,mpeg,mpegvideo,flv,ogg,asf,rm,mxf,nut,dv,wtv,gif,apng,ivf,yuv4mpegpipe,h264,hevc,m4v,obu";

/// Drops the start of "[mov @ 0x55d0] moov atom not found" and of "file:clip.mp4: Invalid data".
std::string_view without_speaker(std::string_view line) {
    while (line.starts_with('[') && line.find("] ") != std::string_view::npos) line.remove_prefix(line.find("] ") + 2);
    if (line.starts_with("file:") && line.rfind(": ") != std::string_view::npos)
        line.remove_prefix(line.rfind(": ") + 2);
    return trimmed(line);
}

}  // namespace

std::filesystem::path require_program(const std::string& name, const std::string& job) {
    if (const auto program = find_program(name)) return *program;
    throw Failure(code::ffmpeg_missing, {}, fmt::format("{} needs the {} program, which is not on the PATH", job, name),
                  "install ffmpeg 5.1 or later, as with 'apt install ffmpeg'");
}

std::unique_ptr<Process> launch(const std::filesystem::path& program, Arguments arguments) {
    try {
        return std::make_unique<Process>(program, std::move(arguments));
    } catch (const std::system_error& error) {
        throw Failure(code::ffmpeg_failed, {}, fmt::format("cannot start {}: {}", program.string(), error.what()));
    }
}

void fail_to_read(const std::filesystem::path& file, std::string_view why, DiagnosticCode code) {
    throw Failure(code, {}, fmt::format("cannot read the video '{}': {}", file.string(), why));
}

Arguments common_options(bool keep_timestamps) {
    Arguments options{"-nostdin", "-loglevel", "repeat+error"};
    if (keep_timestamps) options.emplace_back("-copyts");
    return options;
}

std::string file_url(const std::filesystem::path& file) { return "file:" + file.string(); }

Arguments input_options(const std::filesystem::path& file) {
    return {"-protocol_whitelist", "file", "-format_whitelist", demuxers, "-i", file_url(file)};
}

Arguments seek_options(double seconds) {
    return {"-noaccurate_seek", "-seek_timestamp", "1", "-ss", fmt::format("{:.6f}", seconds)};
}

std::string pixel_format(SampleType type) {
    if (type == SampleType::uint8) return "rgba";
    return std::endian::native == std::endian::little ? "rgba64le" : "rgba64be";
}

const char* pixel_format_tag(SampleType type) {
    if (type == SampleType::uint8) return "RGBA";
    return std::endian::native == std::endian::little ? "RBA@" : "@RBA";
}

std::string gain_filter(double gain) {
    return fmt::format("lutrgb=r={0}:g={0}:b={0}", fmt::format("val*{}+0.5", gain));
}

std::string last_words(Process& process) {
    constexpr std::size_t most_lines = 3;
    const int status = process.wait();
    std::vector<std::string> lines;
    std::istringstream log(process.log());
    for (std::string line; std::getline(log, line);) {
        const std::string_view words = without_speaker(line);
        if (words.empty() || std::ranges::count(lines, words) > 0) continue;
        if (lines.size() == most_lines) lines.erase(lines.begin());
        lines.emplace_back(words);
    }
    if (status < 0) return fmt::format("ffmpeg was ended by signal {}", -status);
    if (lines.empty()) return fmt::format("ffmpeg ended with status {}", status);
    return fmt::format("ffmpeg says \"{}\"", fmt::join(lines, "; "));
}

}  // namespace weft::video
