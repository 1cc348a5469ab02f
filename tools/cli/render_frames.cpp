#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>

#include <fmt/core.h>
#include <weft/output.h>

#include "cli/commands.h"
#include "cli/frame_names.h"
#include "cli/report.h"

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
    if (job.is_video || (job.numbered && !command.videos.empty())) return {};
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
    if (!job.range.end && command.videos.empty()) {
        fail(Exit::usage, fmt::format("nothing says how many frames '{}' should have", command.output),
             "give a range, as in --frames 0:120, or a video as --input");
    }
    if (!job.is_video && !job.numbered && (!job.range.end || *job.range.end - job.range.first > 1)) {
        fail(Exit::usage, fmt::format("'{}' can hold only one frame", command.output),
             "give a video, or a name with a place for the number, as in frame%04d.png");
    }
    return job;
}

void check_outputs(const Job& job) {
    std::vector<std::filesystem::path> files;
    for (const int index : job.numbered ? job.numbered->existing(job.range) : std::set<int>())
        files.push_back(job.file_of(index));
    files.push_back(job.file_of(job.range.first));
    for (const std::filesystem::path& file : files) require(check_writable(file));
}

/// Returns an estimate of how long the shortest video lasts.
std::optional<double> shortest_seconds(const std::vector<VideoInput>& videos) {
    std::optional<double> shortest;
    for (const VideoInput& input : videos) {
        if (const auto seconds = input.video.seconds()) shortest = std::min(shortest.value_or(*seconds), *seconds);
    }
    return shortest;
}

VideoOptions video_options(const RenderCommand& command, const FrameRange& range) {
    const FrameTimes times = command.times();
    VideoOptions options{.alpha = command.alpha, .times = times, .strip = command.save_options.strip};
    if (command.videos.empty()) return options;
    const auto audible =
        std::ranges::find_if(command.videos, [](const VideoInput& input) { return input.video.has_audio(); });
    options.source = (audible == command.videos.end() ? command.videos.front() : *audible).video;
    options.source_start = times.time_of(range.first);
    if (range.end) options.source_seconds = times.time_of(*range.end) - options.source_start;
    if (const auto shortest = shortest_seconds(command.videos); shortest && shortest < options.source->seconds()) {
        const double left = *shortest - options.source_start;
        options.source_seconds = std::min(options.source_seconds.value_or(left), left);
    }
    return options;
}

/// Draws frames, with the videos that they read.
class FrameRun {
public:
    FrameRun(const RenderCommand& command, Renderer& renderer, VideoFeed& feed)
        : command_(command), renderer_(renderer), feed_(feed) {}

    /// Hands each frame of the range to `save`.
    void render(const FrameRange& range, const std::function<Status(Image, int index)>& save) {
        int index = range.first;
        if (renderer_.pipeline().remembers()) index = draw({0, range.first}, "earlier frames", [](int) {});
        if (index == range.first)
            index = draw(range, "frames", [&](int drawn) { require(save(command_.read_result(renderer_), drawn)); });
        if (index <= range.first) {
            fail(Exit::usage, fmt::format("the input video ends before frame {}", range.first), length_hint());
        }
        if (index < range.end) warn("short-video", fmt::format("the input video has only {} frames", index));
    }

private:
    double estimated_frames() const {
        const std::optional<double> seconds = shortest_seconds(command_.videos);
        const FrameTimes times = command_.times();
        if (!seconds) return times.count() ? *times.count() : std::numeric_limits<double>::infinity();
        return std::min(times.index_at(*seconds + 0.5 / times.fps()),
                        times.count().value_or(std::numeric_limits<int>::max()));
    }

    std::string length_hint() const {
        return std::isinf(estimated_frames()) ? "" : fmt::format("it has about {} frames", estimated_frames());
    }

    /// Draws a range, calling `then` after each frame. Returns the index of the first frame that was not drawn.
    int draw(const FrameRange& range, const char* unit, const std::function<void(int index)>& then) {
        const double end = range.end ? std::min<double>(*range.end, estimated_frames()) : estimated_frames();
        Progress progress(unit, std::isinf(end) ? 0 : end - range.first);
        int index = range.first;
        for (; index < range.end.value_or(std::numeric_limits<int>::max()); ++index) {
            if (!feed_.show(renderer_.pipeline(), index)) break;
            require(renderer_.render(command_.frame(index)));
            then(index);
            progress.advance();
        }
        return index;
    }

    const RenderCommand& command_;
    Renderer& renderer_;
    VideoFeed& feed_;
};

}  // namespace

void render_frames(const RenderCommand& command, Settings settings) {
    const Job job = read_job(command);
    settings.first_frame = command.frame(job.range.first);
    VideoFeed feed(command.videos, command.times());
    feed.prepare(job.range.first);  // ffmpeg starts while the graph loads.

    // How hard the optimiser tries can change last bits, so ranges must all try alike. Only a lone still tries less.
    RendererOptions options;
    if (job.range.end == 1 && command.frames.empty() && command.videos.empty()) options.expected_frames = 1;
    Headless headless = Headless::open(command.graph, settings, options);
    if (!job.numbered) allow_link(job.file);
    check_outputs(job);

    FrameRun run(command, headless.renderer, feed);
    if (job.is_video) {
        VideoWriter writer = require(VideoWriter::create(job.file, video_options(command, job.range)));
        run.render(job.range, [&](Image image, int) { return writer.write(std::move(image)); });
        require(writer.finish());
    } else {
        ImageWriter writer(command.save_options);
        run.render(job.range,
                   [&](Image image, int index) { return writer.write(std::move(image), job.file_of(index)); });
        require(writer.finish());
    }
}

}  // namespace weft::cli
