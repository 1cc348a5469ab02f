#include "video/header.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "assets/image/codecs/codecs.h"
#include "assets/image/image_file.h"
#include "assets/image/lut.h"
#include "assets/text/numbers.h"
#include "video/codes.h"
#include "video/ffmpeg.h"
#include "video/gif.h"
#include "weft/video.h"

namespace weft {
namespace video {
namespace {

using Json = nlohmann::json;

[[noreturn]] void fail_as_unknown(const std::filesystem::path& file) {
    throw Failure(code::unknown_file_type, {},
                  fmt::format("'{}' is not an image or video of a known type", file.string()),
                  "images can be PNG, JPEG, EXR, HDR, BMP or TGA, and videos MP4, MOV, MKV, WebM, GIF and the like");
}

Json run_ffprobe(const std::filesystem::path& file) {
    const std::string job = fmt::format("'{}' is not an image of a known type, and reading it as video", file.string());
    Arguments arguments{"-loglevel", "error", "-of", "json", "-show_format", "-show_streams", "-show_pixel_formats"};
    const auto ffprobe = launch(require_program("ffprobe", job), arguments += input_options(file));
    std::string text;
    std::array<char, 1 << 14> piece{};
    while (const std::size_t count = ffprobe->read(std::as_writable_bytes(std::span(piece))))
        text.append(piece.data(), count);
    Json report = Json::parse(text, nullptr, false);
    if (ffprobe->wait() == 0 && report.is_object()) return report;
    // With no demuxer to speak, there is only the verdict on the file.
    const std::string log = ffprobe->log();
    if (log.find("not on whitelist") != std::string::npos ||
        (log.starts_with("file:") && log.find("Invalid data") != std::string::npos)) {
        fail_as_unknown(file);
    }
    throw Failure(code::bad_video, {},
                  fmt::format("cannot read the video '{}': {}", file.string(), last_words(*ffprobe)));
}

/// Reads "1.5", "30000/1001" or "16:9". Nothing if it is missing, as "0/0" also means.
std::optional<double> quantity(const Json& object, const char* key) {
    const std::string text = object.value(key, "");
    const std::size_t bar = text.find_first_of("/:");
    const auto above = plain_number(std::string_view(text).substr(0, bar));
    if (bar == std::string::npos) return above;
    const auto below = plain_number(std::string_view(text).substr(bar + 1));
    return above > 0 && below > 0 ? std::optional(*above / *below) : std::nullopt;
}

bool is_among(const std::string& name, std::initializer_list<std::string_view> names) {
    return std::ranges::count(names, name) > 0;
}

std::optional<double> average_rate(const Json& stream) {
    if (const auto stated = quantity(stream, "avg_frame_rate")) return stated;
    const auto frames = quantity(stream, "nb_frames");
    const auto seconds = quantity(stream, "duration");
    return frames > 0 && seconds > 0 ? std::optional(*frames / *seconds) : std::nullopt;
}

double frame_rate(const Json& stream) {
    // The rate that every timestamp fits loses no picture, but it may count fields, or the ticks of a fine clock.
    const double fastest_real_rate = stream.value("codec_name", "") == "gif" ? 50 : 241;
    const auto average = average_rate(stream);
    double rate = quantity(stream, "r_frame_rate").value_or(average.value_or(25));
    if (average && (rate > fastest_real_rate || std::abs(rate / *average - 2) < 0.002)) rate = *average;
    // Matroska stores 60000/1001 inexactly.
    const double ntsc = std::round(rate * 1.001) * 1000 / 1001;
    return std::abs(ntsc - rate) < 5e-7 * rate ? ntsc : rate;
}

Extent shown_size(const Json& stream) {
    constexpr double most_stretch = 16;
    Extent size = codec::checked_size(stream.value("width", 0), stream.value("height", 0));
    const double stretch = quantity(stream, "sample_aspect_ratio").value_or(1);
    if (std::abs(stretch - 1) > 0.01 && stretch < most_stretch)
        size = codec::checked_size(2 * std::lround(size.width * stretch / 2), size.height);
    for (const Json& side_data : stream.value("side_data_list", Json::array())) {
        if (std::abs(std::fmod(side_data.value("rotation", 0.0), 180)) == 90) std::swap(size.width, size.height);
    }
    return size;
}

ColourMatrix colour_matrix(const Json& stream) {
    const std::string tag = stream.value("color_space", "");
    for (const ColourMatrix& matrix : {bt709, bt2020, fcc, smpte240m}) {
        if (tag.starts_with(matrix.name)) return matrix;
    }
    if (is_among(tag, {"bt470bg", "smpte170m"})) return bt601;
    // As players guess for a video with no tag.
    return stream.value("width", 0) >= 1280 || stream.value("height", 0) > 576 ? bt709 : bt601;
}

void read_pixels(VideoHeader& header, const Json& stream, const Json& pixel_formats) {
    header.size = shown_size(stream);
    header.pixel_format = stream.value("pix_fmt", "");
    for (const Json& format : pixel_formats) {
        if (format.value("name", "") != header.pixel_format) continue;
        if (format.value("/components/0/bit_depth"_json_pointer, 8) > 8) header.type = SampleType::uint16;
        header.alpha = format.value("/flags/alpha"_json_pointer, 0) != 0;
    }
    const std::string codec = stream.value("codec_name", "");
    // Every GIF is decoded with alpha, so only its pictures can tell.
    header.alpha &= codec != "gif";
    // Only libvpx decodes the alpha that WebM keeps beside each picture.
    const Json tags = stream.value("tags", Json::object());
    if (is_among(codec, {"vp8", "vp9"}) && tags.value("alpha_mode", tags.value("ALPHA_MODE", "")) == "1") {
        header.decoder = codec == "vp8" ? "libvpx" : "libvpx-vp9";
        header.pixel_format = "yuva420p";
        header.alpha = true;
    }
    header.matrix = colour_matrix(stream);
    header.full_range = stream.value("color_range", "") == "pc" || header.pixel_format.starts_with("yuvj");
    header.primaries = stream.value("color_primaries", "");
    header.transfer = stream.value("color_transfer", "");
}

void read_timing(VideoHeader& header, const Json& stream, const Json& format) {
    header.fps = frame_rate(stream);
    header.start = quantity(stream, "start_time").value_or(0);
    header.seconds = quantity(stream, "duration");
    if (!header.seconds) header.seconds = quantity(format, "duration");

    // Elsewhere ffmpeg works timestamps out from those before, so that a seek could change them.
    const std::string names = format.value("format_name", "");
    const std::string container = names.substr(0, names.find(','));
    const bool stamped = is_among(container, {"mov", "matroska", "mpegts", "flv", "nut", "ivf", "yuv4mpegpipe"}) ||
                         (is_among(container, {"avi", "asf", "mxf", "dv"}) && stream.value("has_b_frames", 0) == 0);
    const auto tick = quantity(stream, "time_base");
    if (stamped && tick && stream.contains("start_pts")) header.clock = {*tick, stream.value("start_pts", 0.0)};
    header.ends_exactly = container == "mov";
    // An AVI's header counts ticks. ffprobe shortens the duration to fit the file, and the demuxer says nothing.
    const auto ticks = quantity(stream, "nb_frames");
    header.cut_short =
        container == "avi" && ticks && tick && header.seconds && *header.seconds < (*ticks - 1.5) * *tick;
    if (container == "gif") header.cut_short = gif_is_cut_short(header.file());
}

VideoHeader read_header(const std::filesystem::path& file) {
    const Json report = run_ffprobe(file);
    VideoHeader header{{file}};
    const Json streams = report.value("streams", Json::array());
    const auto picture = std::find_if(streams.begin(), streams.end(), [](const Json& stream) {
        return stream.value("codec_type", "") == "video" &&
               stream.value("/disposition/attached_pic"_json_pointer, 0) == 0;
    });
    if (picture == streams.end()) throw codec::Error("it has no pictures");
    header.stream = picture->value("index", 0);
    read_pixels(header, *picture, report.value("pixel_formats", Json::array()));
    read_timing(header, *picture, report.value("format", Json::object()));
    for (const Json& stream : streams) {
        if (stream.value("codec_type", "") == "audio" && stream.contains("codec_name") &&
            stream.value("channels", 0) > 0)
            header.audio.push_back({stream.value("index", 0), stream.value("codec_name", "")});
    }
    return header;
}

}  // namespace
}  // namespace video

Result<Video> Video::open(const std::filesystem::path& file) {
    return guarded([&](Diagnostics&) {
        try {
            return Video(std::make_shared<VideoHeader>(video::read_header(file)));
        } catch (const codec::Error& error) {
            throw Failure(dynamic_cast<const codec::TooLarge*>(&error) ? code::limit : code::bad_video, {},
                          fmt::format("cannot read the video '{}': {}", file.string(), error.what()));
        }
    });
}

Result<Video> Video::of_images(std::vector<std::filesystem::path> images, double fps) {
    return guarded([&](Diagnostics&) {
        if (images.empty()) throw Failure(code::bad_video, {}, "a video needs at least one image");
        const Image first = read_image(images.front());
        const double seconds = static_cast<double>(images.size()) / fps;
        return Video(std::make_shared<VideoHeader>(VideoHeader{.files = std::move(images),
                                                               .is_images = true,
                                                               .size = first.size,
                                                               .type = first.type,
                                                               .fps = fps,
                                                               .seconds = seconds,
                                                               .clock = {{.tick = 1 / fps}}}));
    });
}

const std::vector<std::filesystem::path>& Video::files() const { return header_->files; }
Extent Video::size() const { return header_->size; }
SampleType Video::type() const { return header_->type; }
double Video::fps() const { return header_->fps; }
std::optional<double> Video::seconds() const { return header_->seconds; }
bool Video::has_audio() const { return !header_->audio.empty(); }

bool may_be_video(const std::filesystem::path& file) {
    std::error_code ignored;
    return is_regular_file(file, ignored) && std::ifstream(file).peek() != EOF && !is_image(file) && !is_lut_file(file);
}

}  // namespace weft
