#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include <fmt/core.h>
#include <malloc.h>
#include <weft/output.h>
#include <weft/recorder.h>

#include "cli/commands.h"
#include "cli/frame_names.h"
#include "cli/report.h"
#include "cli/seconds.h"

namespace weft::cli {
namespace {

/// A Job is what the command line asks to have written.
struct Job {
    std::filesystem::path file;
    bool is_video = false;
    std::optional<NumberedName> numbered;
    FrameRange range;

    std::filesystem::path file_of(int index) const { return numbered ? numbered->of(index) : file; }
};

FrameRange chosen_range(const RenderCommand& command, const Job& job) {
    if (!command.frames.empty()) return FrameRange::parse(command.frames);
    if (command.frame_index) return {*command.frame_index, *command.frame_index + 1};
    if (job.is_video || command.duration || (job.numbered && !command.videos.empty())) return {};
    return {0, 1};
}

Job read_job(const RenderCommand& command) {
    Job job{command.output, can_save_video(command.output)};
    if (!job.is_video && !can_save_image(job.file)) {
        fail(Exit::usage, fmt::format("cannot tell what type of file '{}' should be", command.output),
             "end it with .png, .jpg, .webp, .tif, .exr or .hdr, or for video with .mp4, .mov, .mkv, .webm or .gif");
    }
    if (!job.is_video) job.numbered = NumberedName::parse(job.file);
    job.range = chosen_range(command, job);
    if (command.duration && !(std::isfinite(*command.duration) && *command.duration > 0))
        fail(Exit::usage, "--duration must be a number of seconds above 0");
    if (command.codec && !job.is_video)
        fail(Exit::usage, fmt::format("--codec is for video, and '{}' is an image", command.output));
    if (!job.is_video && !job.numbered && (!job.range.end || *job.range.end - job.range.first > 1)) {
        fail(Exit::usage, fmt::format("'{}' can hold only one frame", command.output),
             "give a video, or a name with a place for the number, as in frame%04d.png");
    }
    return job;
}

void check_outputs(const Job& job) {
    if (job.file == "-") return;
    if (!job.numbered) allow_link(job.file);
    std::vector<std::filesystem::path> files;
    for (const int index : job.numbered ? job.numbered->existing(job.range) : std::set<int>())
        files.push_back(job.file_of(index));
    files.push_back(job.file_of(job.range.first));
    for (const std::filesystem::path& file : files) require(check_writable(file));
}

/// Reads one `--start`, and gives its time to the track that it names.
void set_start(std::vector<VideoTrack>& tracks, const std::string& text) {
    const std::size_t equals = text.find('=');
    const std::string name = equals == std::string::npos ? "" : text.substr(0, equals);
    constexpr double a_day = 86'400;
    const std::optional<double> seconds = parse_seconds(std::string_view(text).substr(equals + 1));
    if (!seconds || !(std::abs(*seconds) <= a_day)) {
        fail(Exit::usage, fmt::format("--start cannot be '{}'", text),
             "give a video's texture and a time in seconds, of up to a day, as in --start to=4.5");
    }
    const auto track =
        name.empty() && tracks.size() == 1 ? tracks.begin() : std::ranges::find(tracks, name, &VideoTrack::texture);
    if (track == tracks.end()) {
        fail(Exit::usage, fmt::format("--start {} names no input video", text),
             "use the same name in both, as in --input to=b.mp4 --start to=4.5");
    }
    track->start = *seconds;
}

Recording recording_of(const RenderCommand& command, const Job& job) {
    Recording recording{.file = job.file,
                        .options = {.alpha = command.alpha, .strip = command.save_options.strip},
                        .times = command.times(),
                        .start_time = command.time,
                        .first_frame = job.range.first,
                        .end_frame = job.range.end,
                        .seconds = command.duration};
    if (command.codec) recording.options.codec = require(video_codec_named(*command.codec));
    if (command.quality) recording.options.quality = *command.quality;
    for (const VideoInput& input : command.videos) recording.videos.push_back({input.texture, input.video});
    for (const std::string& start : command.starts) set_start(recording.videos, start);
    if (!command.takes_picture())
        recording.read = [&command](Renderer& renderer) { return Result<Image>{command.read_result(renderer)}; };
    recording.check = [&command](Renderer& renderer, const Frame& frame) {
        return command.check_frame(renderer, frame);
    };
    return recording;
}

/// A graph that listens to a video must hear it start when its pictures do.
void delay_soundtracks(Settings& settings, const std::vector<VideoTrack>& tracks) {
    for (Settings::Input& input : settings.inputs) {
        const auto track = std::ranges::find(tracks, input.name, &VideoTrack::texture);
        if (!input.soundtrack.empty() && track != tracks.end()) input.sound_start += track->start;
    }
}

/// By default glibc grows its heaps in small steps and gives each image back to the system, only to fault in fresh
/// pages for the next, which is a tenth of the time for one photo. Long jobs are better off with that: where llvmpipe's
/// textures lie end to end in one heap, a shader that reads many of them is up to a third slower.
void keep_freed_memory() {
#ifdef __GLIBC__
    constexpr int largest_threshold = 32 << 20;
    mallopt(M_MMAP_THRESHOLD, largest_threshold);
    mallopt(M_TOP_PAD, largest_threshold);
    mallopt(M_TRIM_THRESHOLD, 4 * largest_threshold);
#endif
}

void record(Recorder& recorder, Renderer& renderer) {
    std::optional<Progress> bar;
    for (bool was_catching_up = false; !recorder.is_finished();) {
        require(recorder.step(renderer));
        const RecorderProgress now = recorder.progress();
        if (std::exchange(was_catching_up, now.is_catching_up) != now.is_catching_up || !bar)
            bar.emplace(now.is_catching_up ? "earlier frames" : "frames", now.total.value_or(0));
        if (now.done > 0 && !recorder.is_finished()) bar->advance();
    }
}

}  // namespace

void visit_frames(const RenderCommand& command, Settings settings, const std::function<void(Renderer&)>& visit) {
    const Job job{.range = chosen_range(command, {})};
    settings.first_frame = command.frame(job.range.first);
    Recording recording = recording_of(command, job);
    delay_soundtracks(settings, recording.videos);
    recording.read = [&](Renderer& renderer) {
        visit(renderer);
        return Result<Image>{Image{}};
    };
    recording.save = [](const Image&, int) { return Status{}; };
    Headless headless = Headless::open(command.graph, settings, {}, command.device);
    Recorder recorder(recording);
    record(recorder, headless.renderer);
}

void render_frames(const RenderCommand& command, Settings settings) {
    Job job = read_job(command);
    settings.first_frame = command.frame(job.range.first);
    Recording recording = recording_of(command, job);
    delay_soundtracks(settings, recording.videos);
    std::optional<ImageWriter> images;
    if (!job.is_video) {
        images.emplace(command.save_options);
        recording.save = [&](Image image, int index) { return images->write(std::move(image), job.file_of(index)); };
    }
    std::optional<Recorder> recorder;
    if (!command.videos.empty()) recorder.emplace(recording);  // ffmpeg starts while the graph loads.

    // How hard the optimiser tries can change last bits, so ranges must all try alike. Only a lone still tries less.
    RendererOptions options;
    if (job.range.end == 1 && command.frames.empty() && command.videos.empty()) {
        options.expected_frames = 1;
        keep_freed_memory();
    }
    Headless headless = Headless::open(command.graph, settings, options, command.device);
    // Only now is it known whether the graph has a sound, all of which numbered images get by default.
    if (job.numbered && options.expected_frames == 1 && !command.frame_index &&
        !headless.renderer.pipeline().sounds().empty()) {
        recording.end_frame = job.range.end = std::nullopt;
        headless.renderer.set_options({});
    }
    check_outputs(job);

    if (!recorder) recorder.emplace(recording);
    record(*recorder, headless.renderer);
    if (images) require(images->finish());
}

}  // namespace weft::cli
