#include "viewer/model/session.h"

#include <algorithm>
#include <chrono>
#include <utility>

namespace weft::viewer {
namespace {

/// A second frame settles whatever reads the previous frame, and collects the first one's timings.
constexpr int frames_after_a_change = 2;
/// A size that has lasted this many seconds is worth optimising for.
constexpr double time_to_settle = 0.3;
constexpr std::chrono::milliseconds time_to_catch_up{30};

/// A click may be over within one frame, and must still be seen.
Mouse pressed_if_clicked(Mouse mouse) {
    mouse.pressed = mouse.pressed || mouse.clicked;
    return mouse;
}

}  // namespace

Session::Session(Renderer renderer, Status loaded, Clock clock, Report report, Playback playback)
    : renderer_(std::move(renderer)),
      clock_(clock),
      playback_(std::move(playback)),
      report_(std::move(report)),
      load_messages_(std::move(loaded.diagnostics)) {
    report_(load_messages_);
    apply_options();
}

bool Session::update(double now) {
    const std::optional<Status> outcome = reloader_.poll(pipeline(), now);
    const bool reloaded = outcome.has_value();
    if (outcome) take_load(*outcome);
    if (resizing_until_ && now >= *resizing_until_) {
        resizing_until_.reset();
        apply_options();
    }
    if (!pipeline().is_loaded()) {
        frames_owed_ = 0;
        goal_.reset();
        return reloaded;
    }
    if (goal_) {
        catch_up();
        return true;
    }
    const bool moved = tick(now);
    const bool draws = moved || frames_owed_ > 0;
    if (draws) draw_with_events(moved);
    if (moved || !is_running()) mouse_.clicked = false;
    return draws || reloaded;
}

double Session::next_update() const {
    if (frames_owed_ > 0 || goal_) return 0;
    const double next = std::min(reloader_.next_poll(), resizing_until_.value_or(reloader_.next_poll()));
    return is_running() ? std::min(next, last_tick_.value_or(0) + clock_.period()) : next;
}

bool Session::is_running() const {
    return !paused_ && has_picture() && !has_errors(draw_messages_) &&
           (is_flat_out() || playback_.is_playing() || renderer_.is_animated());
}

Status Session::set_input(const std::string& texture, const std::filesystem::path& file) {
    std::optional<Video> video;
    if (may_be_video(file)) {
        Result<Video> opened = Video::open(file);
        if (!opened) return {opened.diagnostics};
        video = *std::move(opened);
    }
    Playback trial;
    if (video) trial.play(texture, *video);
    if (Status status = video ? trial.show(pipeline(), 0) : pipeline().set_texture(texture, file); !status)
        return status;

    if (const std::string first = pipeline().texture_names().front(); texture.empty() || texture == first) {
        playback_.stop("");
        playback_.stop(first);
    }
    video ? playback_.play(texture, *video) : playback_.stop(texture);
    if (!video) take_load(pipeline().reload());
    frames_owed_ = frames_after_a_change;
    return {};
}

void Session::take_load(Status outcome) {
    if (outcome) {
        draw_messages_.clear();
        frames_owed_ = frames_after_a_change;
    }
    load_messages_ = std::move(outcome.diagnostics);
    report_(load_messages_);
}

/// Moves the clock on, if it should. A still graph's moves only when something else has changed.
bool Session::tick(double now) {
    if (!frame_is_drawn_) {
        last_tick_ = now;
        return false;
    }
    if (!is_running()) {
        last_tick_.reset();
        if (paused_ || frames_owed_ == 0 || has_errors(draw_messages_)) return false;
        clock_.step();
        return true;
    }
    if (!last_tick_) last_tick_ = now - 1.0 / 60;
    const double elapsed = now - *last_tick_;
    if (elapsed < clock_.period()) return false;
    clock_.advance(elapsed);
    // A steady clock keeps its beat, unless it has fallen a whole frame behind.
    last_tick_ = elapsed < 2 * clock_.period() ? *last_tick_ + clock_.period() : now;
    return true;
}

void Session::catch_up() {
    const auto deadline = std::chrono::steady_clock::now() + time_to_catch_up;
    const int goal = goal_.value();
    do {
        if (frame_is_drawn_ && clock_.frame().index < goal) clock_.jump(clock_.frame().index + 1);
        draw();
        if (clock_.frame().index == goal || has_errors(draw_messages_) || !renderer_.finish()) goal_.reset();
    } while (goal_ && std::chrono::steady_clock::now() < deadline);
    last_tick_.reset();
}

void Session::draw() {
    Frame frame = clock_.frame();
    frame.mouse = pressed_if_clicked(mouse_);
    frame.date = local_date();
    Status status = playback_.show(pipeline(), frame.time - clock_.start());
    if (status) status = renderer_.render(frame);
    frames_owed_ = status ? std::max(frames_owed_ - 1, 0) : 0;
    // A warning comes only with the frame that compiles, so it is kept.
    if (status.diagnostics != draw_messages_ && (!status.diagnostics.empty() || has_errors(draw_messages_))) {
        draw_messages_ = status.diagnostics;
        report_(draw_messages_);
    }
    if (!status) return;
    frame_is_drawn_ = true;
    ++frames_drawn_;
    const RunStatistics& latest = renderer_.statistics();
    if (latest.steps_run > 0) statistics_ = latest;
    statistics_.step_ms = latest.step_ms;
}

/// A momentary param that is set gets a frame of its own, which is drawn once.
void Session::draw_with_events(bool moved) {
    std::vector<ParamState> events = pipeline().params();
    std::erase_if(events, [](const ParamState& param) { return !param.momentary || param.value.front() == 0; });
    if (!events.empty() && frame_is_drawn_ && !moved) clock_.step();
    draw();
    if (events.empty()) return;
    for (const ParamState& event : events) report_(pipeline().set_param(event.name, {0}).diagnostics);
    frames_owed_ = paused_ || is_running() ? 0 : 1;
}

void Session::apply_options() {
    options_.expected_frames = resizing_until_ ? 1 : RendererOptions().expected_frames;
    renderer_.set_options(options_);
    frames_owed_ = frames_after_a_change;
}

Status Session::edit(const std::function<Status(Pipeline&)>& change) {
    frames_owed_ = frames_after_a_change;
    return change(pipeline());
}

void Session::resize(Extent size, double now) {
    if (pipeline().settings().size == size || !pipeline().set_size(size)) return;
    if (has_picture()) resizing_until_ = now + time_to_settle;
    apply_options();
}

void Session::set_mouse(const Mouse& mouse) {
    const Mouse old = std::exchange(mouse_, mouse);
    mouse_.clicked = mouse.clicked || old.clicked;
    if (mouse_ != old && renderer_.responds_to(pressed_if_clicked(mouse_))) frames_owed_ = frames_after_a_change;
}

void Session::set_optimize(bool optimize) {
    pipeline().set_optimize(optimize);
    frames_owed_ = frames_after_a_change;
}

void Session::set_timed(bool timed) {
    const StepTiming timing = timed ? StepTiming::background : StepTiming::none;
    if (std::exchange(options_.timing, timing) == timing) return;
    // Steps that are being reused would never be timed, so the plan is made anew.
    if (timed) renderer_.set_options({.reuse = !options_.reuse});
    apply_options();
}

void Session::set_flat_out(bool flat_out) {
    options_.reuse = !flat_out;
    apply_options();
}

void Session::set_paused(bool paused) {
    paused_ = paused;
    last_tick_.reset();
}

void Session::step(int frames) {
    set_paused(true);
    if (!frame_is_drawn_ && !goal_ && has_picture()) draw();
    if (frames != 1 || goal_ || !frame_is_drawn_) {
        return seek((goal_ ? clock_.start() + *goal_ / clock_.rate() : clock_.frame().time) + frames / clock_.rate());
    }
    clock_.step();
    frame_is_drawn_ = false;
    frames_owed_ = 1;
}

void Session::seek(double time) {
    const int index = clock_.index_at(time);
    if (!pipeline().remembers()) {
        clock_.jump(index);
        frame_is_drawn_ = false;
        frames_owed_ = 1;
        return;
    }
    // Frames that followed the wall's clock are not on the way to any frame of a steady run.
    if (index < clock_.frame().index || clock_.index_at(clock_.frame().time) != clock_.frame().index) restart();
    goal_ = index;
}

void Session::restart() {
    renderer_.restart();
    clock_.jump(0);
    goal_.reset();
    frame_is_drawn_ = false;
    frames_owed_ = 1;
}

std::vector<Diagnostic> Session::messages() const {
    std::vector<Diagnostic> all = load_messages_;
    all.insert(all.end(), draw_messages_.begin(), draw_messages_.end());
    return all;
}

const PlanSummary& Session::plan() {
    if (std::exchange(plan_number_, renderer_.plan_number()) != renderer_.plan_number()) plan_ = renderer_.plan();
    return plan_;
}

}  // namespace weft::viewer
