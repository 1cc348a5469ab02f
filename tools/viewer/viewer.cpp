#include "viewer/viewer.h"

#include <algorithm>
#include <future>
#include <limits>
#include <memory>
#include <utility>

#include "cli/report.h"
#include "viewer/gui/widgets.h"
#include "viewer/panels/panels.h"
#include "viewer/workspace.h"

namespace weft::viewer {
namespace {

namespace fs = std::filesystem;

/// ImGui sizes a new window in one frame, places it in the next, and shows what a click did in the one after.
constexpr int paints_after_an_event = 3;

/// Opened holds a pipeline, and how its first load went.
struct Opened {
    fs::path graph;
    Pipeline pipeline;
    Status status;

    static Opened load(const fs::path& graph, const Settings& settings) {
        Pipeline pipeline(graph, settings);
        Status status = pipeline.reload();
        return {graph, std::move(pipeline), std::move(status)};
    }

    /// Returns whether what the user named or set is wrong, so that no edit of the graph is worth waiting for.
    bool is_hopeless() const {
        return std::ranges::any_of(status.diagnostics, [](const Diagnostic& diagnostic) {
            return diagnostic.severity == Severity::error && diagnostic.file.empty();
        });
    }
};

class Viewer {
public:
    explicit Viewer(const ViewerOptions& options) : options_(options) { panels_.any = options.panels; }

    void open(Opened opened, Playback playback);
    /// With no size, the window takes the graph's own.
    void show(std::optional<Extent> size);
    void offer_examples();
    void run();

private:
    void open_another(const fs::path& graph, const std::optional<fs::path>& input = {});
    void fit_window_to_graph();
    double next_frame();
    void frame(double now);
    bool paint();
    void handle(const KeyEvent& event);
    void handle(const DropEvent& event);
    void handle(const RepaintEvent&) {}
    void handle(const auto& pointer_event) {
        if (workspace_) workspace_->handle(pointer_event);
    }
    void perform(Action action);

    const ViewerOptions& options_;
    Window window_;
    Gui gui_{window_};
    OpenPanels panels_;
    Toast toast_;
    std::vector<Example> examples_;
    std::unique_ptr<Workspace> workspace_;
    /// The graph has yet to load, and so to say what size it is.
    bool awaits_size_ = false;
    int paints_owed_ = 0;
    double last_paint_ = -1;
};

void Viewer::open(Opened opened, Playback playback) {
    workspace_.reset();
    Session session(cli::require(Renderer::create(std::move(opened.pipeline))), std::move(opened.status),
                    Clock(options_.settings.first_frame.time, options_.fps), cli::print, std::move(playback));
    session.set_paused(options_.paused);
    workspace_ = std::make_unique<Workspace>(std::move(session), opened.graph.stem().string(), gui_, panels_, toast_);
    panels_.examples = false;
}

void Viewer::show(std::optional<Extent> size) {
    awaits_size_ = !size;
    size ? window_.resize(*size) : fit_window_to_graph();
    workspace_->update(window_.size(), seconds_now());  // The window then appears with its picture.
    window_.show(workspace_->name() + " - Weft");
    paints_owed_ = paints_after_an_event;
}

void Viewer::fit_window_to_graph() {
    Pipeline& pipeline = workspace_->session().pipeline();
    if (!awaits_size_ || !pipeline.is_loaded() || !pipeline.set_size({})) return;
    awaits_size_ = false;
    if (const auto size = pipeline.size()) window_.resize(fitted_to_screen(*size, window_.screen_size()));
    workspace_->session().restart();
}

void Viewer::open_another(const fs::path& graph, const std::optional<fs::path>& input) {
    const Settings& given = options_.settings;
    Opened opened = Opened::load(
        graph, {.optimize = given.optimize, .max_memory = given.max_memory, .first_frame = given.first_frame});
    if (opened.is_hopeless()) return toast_.report(opened.status);
    open(std::move(opened), Playback(options_.fps));
    if (input) workspace_->drop_texture(*input);
    show(given.size ? std::optional(window_.size()) : std::nullopt);
}

void Viewer::offer_examples() {
    std::error_code ignored;
    examples_ = find_examples(fs::read_symlink("/proc/self/exe", ignored));
    panels_.examples = true;
    if (workspace_) return;
    const auto scaled = [&](float length) { return static_cast<int>(length * window_.content_scale()); };
    window_.resize(
        options_.settings.size.value_or(fitted_to_screen({scaled(960), scaled(640)}, window_.screen_size())));
    window_.show("Weft");
}

void Viewer::run() {
    while (!window_.is_closing()) {
        window_.wait(next_frame() - seconds_now());
        if (const double now = seconds_now(); now >= next_frame() && !window_.is_closing()) frame(now);
    }
}

double Viewer::next_frame() {
    if (window_.size().area() == 0) return std::numeric_limits<double>::infinity();
    double due = window_.has_events() || paints_owed_ > 0 ? 0 : toast_.expiry();
    if (workspace_) due = std::min(due, workspace_->next_update());
    // Not every driver waits for the screen. One that does is given a head start.
    return std::max(due, last_paint_ + 0.9 * window_.refresh_period());
}

void Viewer::frame(double now) {
    for (const Event& event : window_.take_events()) {
        std::visit([this](const auto& each) { this->handle(each); }, event);
        // With no panels in sight, moving the pointer matters only to a graph that follows it.
        if (panels_.any || !workspace_ || workspace_->is_asking() || !std::holds_alternative<MoveEvent>(event))
            paints_owed_ = paints_after_an_event;
    }
    const bool changed = workspace_ && workspace_->update(window_.size(), now);
    if (changed) fit_window_to_graph();
    if (changed && panels_.any) paints_owed_ = std::max(paints_owed_, 2);
    if (!changed && paints_owed_ == 0 && now < toast_.expiry()) return;
    paints_owed_ = std::max(paints_owed_ - 1, 0);
    last_paint_ = now;
    if (!paint()) paint();
    window_.swap();
    if (workspace_) workspace_->note_frame_time(seconds_now() - now);
}

/// Paints the window. Returns false if that should be done again before it is shown.
bool Viewer::paint() {
    gui_.begin_frame();
    const Point border{margin(), margin()};
    Rect area{border, to_point(ImGui::GetIO().DisplaySize) - border * 2};
    std::optional<Action> pressed;
    if (workspace_) {
        pressed = workspace_->paint(area, window_.size());
    } else {
        clear_window();
    }
    const auto example =
        panels_.examples && (panels_.any || !workspace_) ? draw_examples(examples_, area) : std::nullopt;
    if (panels_.any && panels_.help) {
        panels_.help =
            draw_help(workspace_ ? workspace_->session().pipeline().params() : std::vector<ParamState>{}, area);
    }
    toast_.draw(area);
    const bool is_whole = gui_.end_frame();
    if (pressed) perform(*pressed);
    if (example) open_another(*example);
    return is_whole;
}

void Viewer::handle(const KeyEvent& event) {
    const bool is_release = event.kind == KeyEvent::Kind::release;
    if ((gui_.is_typing() && !is_release) || (workspace_ && workspace_->handle(event)) || is_release) return;
    const auto action = action_of(event.key);
    const bool repeats = action == Action::step || action == Action::step_back;
    if (action && (event.kind == KeyEvent::Kind::press || repeats)) perform(*action);
}

void Viewer::handle(const DropEvent& event) {
    const FileKind kind = kind_of_file(event.file);
    if (kind == FileKind::graph) return open_another(event.file);
    if (kind == FileKind::preset) {
        return workspace_ ? workspace_->drop_preset(event.file) : toast_.say("Open a graph before its preset");
    }
    if (workspace_) return workspace_->drop_texture(event.file);
    open_another("std/copy", event.file);
}

void Viewer::perform(Action action) {
    // A panel's key brings it into sight, even if all are hidden.
    const auto flip = [&](bool& open) { open = !std::exchange(panels_.any, true) || !open; };
    switch (action) {
        case Action::quit: return window_.close();
        case Action::panels: panels_.any = !panels_.any; break;
        case Action::params: flip(panels_.params); break;
        case Action::inspector: flip(panels_.inspector); break;
        case Action::timings: flip(panels_.timings); break;
        case Action::help: flip(panels_.help); break;
        case Action::examples:
            if (workspace_) flip(panels_.examples);
            if (workspace_ && panels_.examples) offer_examples();
            break;
        default:
            if (workspace_) workspace_->perform(action);
    }
    paints_owed_ = paints_after_an_event;
}

}  // namespace

void run_viewer(const ViewerOptions& options) {
    // The driver takes about as long to start as the graph takes to load.
    std::future<Opened> loading;
    if (options.graph) loading = std::async(std::launch::async, Opened::load, *options.graph, options.settings);
    Viewer viewer(options);
    if (options.graph) {
        Opened opened = loading.get();
        if (opened.is_hopeless()) cli::require(opened.status);
        Playback playback(options.fps);
        for (const auto& [texture, video] : options.videos) playback.play(texture, video);
        viewer.open(std::move(opened), std::move(playback));
        viewer.show(options.settings.size);
    } else {
        viewer.offer_examples();
    }
    viewer.run();
}

}  // namespace weft::viewer
