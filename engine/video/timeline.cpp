#include "video/timeline.h"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <sstream>

#include <nlohmann/json.hpp>

#include "assets/text/numbers.h"
#include "video/header.h"

namespace weft::video {
namespace {

constexpr int extension_introducer = 0x21;
constexpr int image_separator = 0x2C;

/// Returns the size of the colour table that a descriptor's packed fields announce.
int table_bytes(int fields) { return (fields & 0x80) != 0 ? 3 * (2 << (fields & 7)) : 0; }

/// Returns whether a GIF ends inside one of its blocks, which ffmpeg passes over in silence. It need not have a
/// trailer.
bool gif_is_cut_short(const std::filesystem::path& file) {
    std::ifstream gif(file, std::ios::binary);
    // The signature and the screen's size come before its fields; a background and an aspect come after.
    gif.ignore(2 + table_bytes(gif.ignore(10).get()));
    for (int block = gif.get(); block == extension_introducer || block == image_separator; block = gif.get()) {
        if (block == image_separator) gif.ignore(table_bytes(gif.ignore(8).get()));
        gif.ignore();  // The extension's label, or the image's least code size.
        for (int length = gif.get(); length != 0; length = gif.ignore(length).get()) {
            if (length == EOF) return true;
        }
    }
    return false;
}

/// This is the count in `first_packets`. A report with fewer has the whole file.
constexpr std::size_t packets_in_report = 100;
/// Times that have passed through Matroska or FLV are rounded to milliseconds, whatever holds them now.
constexpr double rounding_error = 0.00105;
/// A stated rate above this counts the ticks of a clock, not pictures.
constexpr double fastest_real_rate = 241;

struct Packet {
    std::optional<double> pts;  ///< Times are in ticks, which a double holds exactly.
    std::optional<double> dts;
    double duration = 0;
    std::string flags;  ///< K marks a key frame, and D a picture that an edit list hides.
};

std::vector<Packet> packets_in(const Json& report, int stream) {
    std::vector<Packet> packets;
    for (const Json& packet : report.value("packets", Json::array())) {
        if (packet.value("stream_index", 0) != stream) continue;
        const auto stamp = [&](const char* key) {
            return packet.contains(key) ? std::optional(packet.value(key, 0.0)) : std::nullopt;
        };
        packets.push_back({stamp("pts"), stamp("dts"), packet.value("duration", 0.0), packet.value("flags", "")});
    }
    return packets;
}

/// A film has some 200,000 packets, so they are listed as CSV, which takes far less memory than JSON.
std::vector<Packet> all_packets(const std::filesystem::path& file, int stream) {
    std::istringstream lines(probe_text(
        file, {"-select_streams", std::to_string(stream), "-show_entries", packet_entries, "-of", "csv=p=0"}));
    std::vector<Packet> packets;
    for (std::string line; std::getline(lines, line);) {
        std::ranges::replace(line, ',', ' ');
        std::string index, pts, dts, duration, flags;
        if (std::istringstream(line) >> index >> pts >> dts >> duration >> flags)
            packets.push_back({plain_number(pts), plain_number(dts), plain_number(duration).value_or(0), flags});
    }
    return packets;
}

/// Returns the packets in the order in which they show, or nothing if one of them has no time.
std::vector<Packet> shown_packets(std::vector<Packet> packets) {
    if (!std::ranges::all_of(packets, [](const Packet& packet) { return packet.pts.has_value(); })) return {};
    std::erase_if(packets, [](const Packet& packet) { return packet.flags.find('D') != std::string::npos; });
    std::ranges::stable_sort(packets, {}, &Packet::pts);
    const auto coincide = [](const Packet& a, const Packet& b) { return a.pts == b.pts; };
    packets.erase(std::unique(packets.begin(), packets.end(), coincide), packets.end());
    return packets;
}

bool has_mpeg_clock(const Timing& timing) { return is_among(timing.container, {"mpegts", "mpeg"}); }

bool has_own_times(const Timing& timing) { return timing.can_seek || is_among(timing.container, {"gif", "apng"}); }

double stated_rate(const Json& stream) {
    std::optional<double> average = quantity(stream, "avg_frame_rate");
    const auto frames = quantity(stream, "nb_frames");
    const auto seconds = quantity(stream, "duration");
    if (!average && frames > 0 && seconds > 0) average = *frames / *seconds;
    // This rate is one that every timestamp fits, so it may count fields, or the ticks of a fine clock.
    double rate = quantity(stream, "r_frame_rate").value_or(average.value_or(25));
    const double fastest = stream.value("codec_name", "") == "gif" ? 50 : fastest_real_rate;
    if (average && (rate > fastest || std::abs(rate / *average - 2) < 0.002)) rate = *average;
    // Matroska stores 60000/1001 inexactly.
    const double ntsc = std::round(rate * 1.001) * 1000 / 1001;
    return std::abs(ntsc - rate) < 5e-7 * rate ? ntsc : rate;
}

/// Returns the stated rate, unless the first pictures neither fit it nor come at about that rate.
double usual_rate(double stated, const std::vector<Packet>& shown, double tick) {
    std::vector<double> gaps;
    for (std::size_t i = 1; i < shown.size(); ++i) gaps.push_back((*shown[i].pts - *shown[i - 1].pts) * tick);
    if (gaps.empty()) return stated;
    std::ranges::sort(gaps);
    const double median = gaps[(gaps.size() - 1) / 2];
    const bool all_fit = stated <= fastest_real_rate && std::ranges::all_of(gaps, [&](double gap) {
                             return std::abs(std::remainder(gap, 1 / stated)) <= rounding_error;
                         });
    return all_fit || std::abs(median * stated - 1) < 0.25 ? stated : 1 / median;
}

/// These are the limits past which ffmpeg takes a step of an MPEG clock for a break in the recording.
bool clock_jumps(std::vector<Packet> packets, double tick) {
    std::erase_if(packets, [](const Packet& packet) { return !packet.dts; });
    return std::ranges::adjacent_find(packets, [&](const Packet& before, const Packet& after) {
               const double step = (*after.dts - *before.dts) * tick;
               return step < -0.1 || step > 10;
           }) != packets.end();
}

Timeline timeline_of(const std::vector<Packet>& packets, const Timing& timing, FieldOrder fields) {
    Timeline timeline{FrameTimes(timing.fps)};
    timeline.jumps = has_mpeg_clock(timing) && clock_jumps(packets, timing.tick);
    // Interlaced video is steady by its nature, and may have a packet for each field.
    if (timeline.jumps || !has_own_times(timing) || fields != FieldOrder::progressive) return timeline;
    std::vector<Packet> shown = shown_packets(packets);
    // A recording may start between key frames, with pictures that cannot be decoded.
    const auto key = std::ranges::find_if(packets, [](const Packet& packet) { return packet.flags.starts_with('K'); });
    if (key != packets.end()) std::erase_if(shown, [&](const Packet& packet) { return packet.pts < key->pts; });
    if (shown.empty()) return timeline;

    std::vector<double> starts;
    for (const Packet& packet : shown) {
        starts.push_back((*packet.pts - timing.first_tick) * timing.tick);
        timeline.stamps.push_back(std::llround(*packet.pts));
    }
    timeline.times = times_of_pictures(std::move(starts), shown.back().duration * timing.tick, timing.fps, timing.tick);
    return timeline;
}

}  // namespace

FrameTimes times_of_pictures(std::vector<double> starts, double last_duration, double fps, double tick) {
    // Where a file gives no duration, ffprobe reports none, or one tick of a fine clock.
    if (last_duration < 2 * rounding_error) last_duration = 1 / fps;
    const double tolerance = std::min(std::max(0.501 * tick, rounding_error), 0.25 / fps);
    bool steady = std::abs(last_duration - 1 / fps) <= 2 * tolerance;
    double frame = std::round(starts.front() * fps) - 1;
    for (const double start : starts) {
        // VP8 may have a hidden picture a moment after one that shows, so a frame may have two packets.
        if (std::abs(start - frame / fps) > 2 * tolerance) steady &= std::abs(start - ++frame / fps) <= tolerance;
    }
    if (steady) return FrameTimes(fps);
    starts.push_back(starts.back() + last_duration);
    starts.front() = std::min(starts.front(), 0.0);
    return {std::move(starts), fps};
}

Timing read_timing(const std::filesystem::path& file, const Json& stream, const Json& report) {
    const Json format = report.value("format", Json::object());
    const std::string names = format.value("format_name", "");
    Timing timing{.container = names.substr(0, names.find(',')),
                  .fps = stated_rate(stream),
                  .seconds = quantity(stream.contains("duration") ? stream : format, "duration"),
                  .start = quantity(stream, "start_time").value_or(0),
                  .file_start = quantity(format, "start_time").value_or(0),
                  .tick = quantity(stream, "time_base").value_or(0),
                  .first_tick = stream.value("start_pts", 0.0)};
    // In other containers ffmpeg works timestamps out from those before, so a seek could change them.
    const bool stamped =
        is_among(timing.container, {"mov", "matroska", "mpegts", "flv", "nut", "ivf", "yuv4mpegpipe"}) ||
        (is_among(timing.container, {"avi", "asf", "mxf", "dv"}) && stream.value("has_b_frames", 0) == 0);
    timing.can_seek = stamped && timing.tick > 0 && stream.contains("start_pts");
    if (has_own_times(timing) && !is_among(stream.value("field_order", ""), {"tt", "tb", "bb", "bt"}))
        timing.fps = usual_rate(timing.fps, shown_packets(packets_in(report, stream.value("index", 0))), timing.tick);
    timing.claims_steady_rate = is_among(timing.container, {"mov", "yuv4mpegpipe", "dv", "mxf"}) &&
                                quantity(stream, "avg_frame_rate") == timing.fps;

    // An AVI's header counts ticks. ffprobe shortens the duration to fit the file, and the demuxer says nothing.
    const auto ticks = quantity(stream, "nb_frames");
    if (timing.container == "avi" && ticks && timing.seconds)
        timing.is_cut_short = *timing.seconds < (*ticks - 1.5) * timing.tick;
    if (timing.container == "gif") timing.is_cut_short = gif_is_cut_short(file);
    return timing;
}

std::shared_future<Timeline> read_timeline(const VideoHeader& header, const Json& report) {
    const std::vector<Packet> first = packets_in(report, header.stream);
    if (report.value("packets", Json::array()).size() < packets_in_report)
        return known_timeline(timeline_of(first, header.timing, header.picture.fields));
    // Listing the packets reads the whole file, which is spared if the header and the first packets agree on a rate.
    // Decoding times are compared, since the list may end among pictures that are stored out of order.
    const bool starts_steadily = std::ranges::adjacent_find(first, [&](const Packet& before, const Packet& after) {
                                     const double step = after.dts.value_or(0) - before.dts.value_or(0);
                                     return std::abs(step * header.timing.tick * header.timing.fps - 1) > 1e-6;
                                 }) == first.end();
    if (header.timing.claims_steady_rate && starts_steadily) return known_timeline({FrameTimes(header.timing.fps)});
    return std::async(std::launch::deferred, [header] {
        return timeline_of(all_packets(header.file(), header.stream), header.timing, header.picture.fields);
    });
}

bool has_jumping_clock(const VideoHeader& header) {
    return has_mpeg_clock(header.timing) && header.timeline.get().jumps;
}

std::shared_future<Timeline> known_timeline(Timeline timeline) {
    std::promise<Timeline> promise;
    promise.set_value(std::move(timeline));
    return promise.get_future();
}

}  // namespace weft::video
