#include "cli/graph_options.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <future>
#include <utility>

#include <fmt/core.h>
#include <weft/catalog.h>
#include <weft/output.h>

#include "cli/frame_names.h"
#include "cli/report.h"

namespace weft::cli {
namespace {

Extent parse_size(const std::string& text) {
    Extent size;
    const char* end = text.data() + text.size();
    const char* cross = std::from_chars(text.data(), end, size.width).ptr;
    if ((*cross != 'x' && *cross != 'X') || std::from_chars(cross + 1, end, size.height).ptr != end || size.width < 1 ||
        size.height < 1) {
        fail(Exit::usage, fmt::format("--size cannot be '{}'", text),
             "give a width and a height, as in --size 1920x1080");
    }
    return size;
}

std::uint64_t parse_memory(const std::string& text) {
    double amount = 0;
    const std::string_view unit = std::from_chars(text.data(), text.data() + text.size(), amount).ptr;
    const std::size_t power = unit.empty() ? 3 : std::string_view("BKMGTbkmgt").find(unit.front());
    const bool known_unit =
        power != std::string_view::npos && (unit.size() <= 1 || unit.substr(1) == "B" || unit.substr(1) == "iB");
    if (!known_unit || !(amount > 0)) {
        fail(Exit::usage, fmt::format("--max-memory cannot be '{}'", text), "give a size such as 16GiB or 512MiB");
    }
    return static_cast<std::uint64_t>(std::min(amount * std::pow(1024.0, power % 5), 0x1p63));
}

Settings::Param parse_param(const std::string& text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos) {
        fail(Exit::usage, fmt::format("--set cannot be '{}'", text), "give a name and a value, as in --set sigma=2.5");
    }
    return {text.substr(0, equals), text.substr(equals + 1)};
}

Settings::Input parse_input(const std::string& text) {
    // A file's own name may hold an equals sign.
    const std::size_t equals = text.find('=');
    std::error_code ignored;
    if (equals == std::string::npos || std::filesystem::exists(text, ignored)) return {"", std::filesystem::path(text)};
    return {text.substr(0, equals), std::filesystem::path(text.substr(equals + 1))};
}

/// Leaving out `--input` is an easy slip, which would otherwise be reported as an error in JSON.
bool looks_like_input(const std::filesystem::path& file) {
    constexpr std::array usual{".mp4", ".mov", ".mkv", ".webm", ".avi", ".wav", ".mp3", ".cube"};
    return is_image(file) || std::ranges::count(usual, file.extension().string()) > 0;
}

/// Opens a video, or a numbered sequence of images. Returns nothing for any other file.
std::optional<Result<Video>> open_moving(const std::filesystem::path& file, double rate_of_images) {
    if (may_be_video(file)) {
        Result<Video> video = Video::open(file);
        return !video && is_sound(file) ? std::nullopt : std::optional(std::move(video));
    }
    std::error_code ignored;
    const auto numbered = exists(file, ignored) ? std::nullopt : NumberedName::parse(file);
    const auto images = numbered ? numbered->sequence() : std::vector<std::filesystem::path>();
    return images.empty() ? std::nullopt : std::optional(Video::of_images(images, rate_of_images));
}

/// Loads the driver and the shader compiler's tables, which then stay, in the time that ffprobe takes to start.
/// What goes wrong here goes wrong again when they are needed, and is reported then.
void preload(std::optional<int> device) {
    static_cast<void>(HeadlessContext::create(device));
    static_cast<void>(Pipeline::load("std/copy"));
}

}  // namespace

Settings::Input VideoInput::placeholder() const {
    return {texture, std::make_shared<const Image>(video.blank_frame()), true,
            video.has_audio() ? video.files().front() : std::filesystem::path()};
}

VideoFeed::VideoFeed(const std::vector<VideoInput>& inputs, const FrameTimes& times) {
    for (const VideoInput& input : inputs) readers_.emplace_back(input.texture, VideoReader(input.video, times));
}

void VideoFeed::prepare(int index) {
    for (auto& [texture, reader] : readers_) reader.prepare(index);
}

bool VideoFeed::show(Pipeline& pipeline, int index) {
    prepare(index);
    for (auto& [texture, reader] : readers_) {
        const std::shared_ptr<const Image> image = require(reader.frame(index));
        if (!image) return false;
        require(pipeline.set_texture(texture, image));
    }
    return true;
}

void GraphOptions::open_model(std::string& graph) {
    if (!Settings::Input{"", std::filesystem::path(graph)}.is_mesh()) return;
    for (const CatalogEntry& example : find_catalog().examples) {
        if (example.graph.stem() != "model") continue;
        inputs.push_back("model=" + std::exchange(graph, example.graph.string()));
        return;
    }
    fail(Exit::failure,
         fmt::format("'{}' is a model, but the example that shows models is not beside this program", graph),
         fmt::format("give its path: graphs/examples/model.json --input {}", graph));
}

void GraphOptions::open_model(std::optional<std::string>& graph) {
    if (graph) open_model(*graph);
}

void GraphOptions::open_videos(bool will_draw_headless) {
    const auto is_unnamed = [](const std::string& text) { return parse_input(text).name.empty(); };
    if (std::ranges::count_if(inputs, is_unnamed) > 1) {
        // The picture gives the first texture, so a sound beside it gets the name that every graph can hear.
        const auto sound =
            std::ranges::find_if(inputs, [&](const std::string& text) { return is_unnamed(text) && is_sound(text); });
        if (sound != inputs.end()) sound->insert(0, "music=");
    }
    if (std::ranges::count_if(inputs, is_unnamed) > 1) {
        fail(Exit::usage, "only one --input can go without a name, as it gives the first texture",
             "name the others, as in --input other=photo.png");
    }
    std::future<void> preloading;
    for (const std::string& text : std::exchange(inputs, {})) {
        const Settings::Input input = parse_input(text);
        std::erase_if(videos, [&](const VideoInput& earlier) { return earlier.texture == input.name; });
        const auto& file = std::get<std::filesystem::path>(input.source);
        protect_input(file);
        if (will_draw_headless && !preloading.valid() && !input.is_mesh() && may_be_video(file))
            preloading = std::async(std::launch::async, preload, device);
        const auto video = input.is_mesh() ? std::nullopt : open_moving(file, rate());
        if (!video) {
            inputs.push_back(text);
        } else if (*video) {
            for (const std::filesystem::path& part : (*video)->files()) protect_input(part);
            videos.push_back({input.name, **video});
        } else {
            videos_opened.diagnostics.push_back(video->diagnostics.front());
        }
    }
}

FrameTimes GraphOptions::times() const {
    return fps || videos.empty() ? FrameTimes(rate()) : require(videos.front().video.times());
}

Settings GraphOptions::settings() const {
    require(videos_opened);
    if (!std::isfinite(time)) fail(Exit::usage, "--time must be a finite number");
    if (fps && !(std::isnormal(*fps) && *fps > 0)) fail(Exit::usage, "--fps must be a number above 0");
    Settings settings{.optimize = !no_optimize,
                      .skipped_optimisations = skipped_optimisations,
                      .first_frame = Frame::at(0, rate(), time),
                      .preset = preset};
    for (const std::string& link : followed_by) {
        if (looks_like_input(link)) {
            fail(Exit::usage, fmt::format("'{}' is not a graph or a shader", link),
                 fmt::format("to use it as a texture, write --input {}", link));
        }
        settings.followed_by.emplace_back(link);
    }
    if (!size.empty()) settings.size = parse_size(size);
    if (!max_memory.empty()) settings.max_memory = parse_memory(max_memory);
    for (const std::string& param : params) settings.params.push_back(parse_param(param));
    for (const std::string& input : inputs) settings.inputs.push_back(parse_input(input));
    for (const VideoInput& input : videos) settings.inputs.emplace_back(input.placeholder()).sound_start = time;
    return settings;
}

Headless Headless::open(const std::filesystem::path& graph, const Settings& settings, const RendererOptions& options,
                        std::optional<int> device) {
    // The driver takes about as long to start as the graph takes to load.
    auto loading = std::async(std::launch::async, [&] { return Pipeline::load(graph, settings); });
    Result<HeadlessContext> context = HeadlessContext::create(device);
    if (!context) require(loading.get());  // A fault in the graph comes first.
    HeadlessContext current = require(std::move(context));
    // Starting early means probing the driver, which only the optimiser has a use for.
    if (!settings.optimize) return {std::move(current), require(Renderer::create(require(loading.get()), options))};
    return {std::move(current), require(Renderer::create([&] { return loading.get(); }, options))};
}

}  // namespace weft::cli
