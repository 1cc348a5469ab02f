#include "viewer/workspace.h"

#include <algorithm>
#include <utility>

#include "viewer/gui/widgets.h"
#include "viewer/panels/panels.h"

namespace weft::viewer {

Workspace::Workspace(Session session, std::string name, const Gui& gui, const OpenPanels& open, Toast& toast)
    : session_(std::move(session)), name_(std::move(name)), gui_(gui), open_(open), toast_(toast) {}

Inspector* Workspace::inspector() {
    if (!open_.any || !open_.inspector) return nullptr;
    return inspector_ ? &*inspector_ : &inspector_.emplace(session_);
}

bool Workspace::handle(const KeyEvent& event) {
    const std::vector<ParamState> params = session_.pipeline().params();
    const auto change = event.control ? std::nullopt : change_for(event.key, params);
    if (event.kind == KeyEvent::Kind::release || (!change && !event.control)) controls_.hold(event, seconds_now());
    if (!change) return false;
    if (event.kind == KeyEvent::Kind::press || (event.kind == KeyEvent::Kind::repeat && change->repeats)) {
        params_.set(change->name, change->value);
        const ParamState& param = *std::ranges::find(params, change->name, &ParamState::name);
        if (open_.any && !open_.params) toast_.say(param.name + ": " + setting_text(param, change->value));
    }
    return true;
}

void Workspace::handle(const MoveEvent& event) { controls_.move(event.to, inspector()); }

void Workspace::handle(const ButtonEvent& event) {
    if (!event.down || !gui_.covers(controls_.pointer().position())) controls_.press(event, inspector());
}

void Workspace::handle(const ScrollEvent& event) {
    if (!gui_.covers(controls_.pointer().position())) controls_.scroll(event.notches, inspector());
}

void Workspace::perform(Action action) {
    const auto release = [&](Pipeline& pipeline) { return release_cameras(pipeline, session_.clock().frame()); };
    switch (action) {
        case Action::pause: return session_.set_paused(!session_.is_paused());
        case Action::step: return session_.step(1);
        case Action::step_back: return session_.step(-1);
        case Action::restart: return session_.restart();
        case Action::reset_cameras: return toast_.report(session_.edit(release));
        case Action::screenshot: return save_screenshot();
        case Action::optimise:
            session_.set_optimize(!session_.pipeline().settings().optimize);
            return toast_.say(session_.pipeline().settings().optimize ? "Optimiser on" : "Optimiser off");
        default: return;
    }
}

void Workspace::save_screenshot() {
    const Result<Image> image = session_.renderer().read();
    const std::filesystem::path file = next_screenshot({}, name_);
    toast_.report(image ? save_image(*image, file) : Status{image.diagnostics}, "Saved " + file.string());
}

void Workspace::drop_texture(const std::filesystem::path& file) {
    if (session_.pipeline().texture_names().size() > 1) {
        dropped_ = file;
    } else {
        toast_.report(session_.set_input("", file));
    }
}

void Workspace::ask_which_texture(const Rect& area) {
    if (!dropped_) return;
    const std::filesystem::path file = *dropped_;
    const Card card("textures", {area.centre(), {0.5, 0.5}, {0, area.size.y}});
    label("Use " + file.filename().string() + " as", colour::text, Font::bold);
    for (const std::string& name : session_.pipeline().texture_names()) {
        if (!ImGui::Selectable(name.c_str())) continue;
        toast_.report(session_.set_input(name, file));
        dropped_.reset();
    }
    if (ImGui::Button("Cancel")) dropped_.reset();
}

bool Workspace::update(Extent window, double now) {
    session_.resize(window, now);
    session_.set_timed(open_.any && (open_.timings || open_.inspector));
    toast_.report(controls_.apply(session_, now));
    const bool changed = session_.update(now);
    Inspector* const shown = inspector();
    const bool opened = !std::exchange(was_inspecting_, shown != nullptr);
    if (!shown) {
        controls_.pointer().place(whole(window), window);
        return changed;
    }
    const bool due = now >= shown->next_refresh();
    shown->refresh(changed || opened, now);
    return changed || due;
}

double Workspace::next_update() {
    const double next = std::min(session_.next_update(), controls_.next_update());
    const Inspector* const shown = inspector();
    return shown ? std::min(next, shown->next_refresh()) : next;
}

std::optional<Action> Workspace::paint(Rect& area, Extent window) {
    Rect room = whole(window);
    std::optional<Action> pressed;
    if (open_.any) {
        pressed = bar_.draw(area, open_);
        area.size.y -= Bar::height() + margin();
        room = draw_panels(area);
    } else if (session_.has_picture()) {
        draw_error_line(session_.messages());
    } else {
        draw_messages(session_.messages(), false, area);
    }
    ask_which_texture(area);

    if (Inspector* const shown = was_inspecting_ ? inspector() : nullptr) {
        clear_window();
        const Point pointer = controls_.pointer().position();
        const bool hovers = ImGui::IsMousePosValid() && !gui_.covers(pointer) && !ImGui::IsAnyMouseDown();
        controls_.pointer().place(shown->paint(room, window, hovers ? std::optional(pointer) : std::nullopt), window);
    } else if (!session_.has_picture() || !session_.renderer().present({.size = window})) {
        clear_window();
    }
    return pressed;
}

/// Draws the panels, and returns the room that they leave for an image that is being inspected.
Rect Workspace::draw_panels(Rect area) {
    const auto with_gap = [](double length) { return length > 0 ? length + margin() : 0; };
    if (Inspector* const shown = inspector()) area.size.y -= with_gap(shown->draw_panel(area));
    const std::vector<Diagnostic> messages = session_.messages();
    const bool is_broken = has_errors(messages);
    if (is_broken) {
        const double height = with_gap(draw_messages(messages, session_.has_picture(), area));
        area = {area.corner + Point{0, height}, area.size - Point{0, height}};
    }
    const double left = open_.params ? with_gap(params_.draw(area)) : 0;
    const double right = open_.timings ? with_gap(timings_.draw(area)) : 0;
    if (area.size.x - left - right > px(200)) area = {area.corner + Point{left, 0}, area.size - Point{left + right, 0}};
    if (!is_broken) draw_messages(messages, true, area);
    return {area.corner, {std::max(area.size.x, 1.0), std::max(area.size.y, 1.0)}};
}

void Workspace::note_frame_time(double seconds) {
    const bool is_new = std::exchange(frames_timed_, session_.frames_drawn()) != session_.frames_drawn();
    if (is_new) timings_.record(seconds);
}

}  // namespace weft::viewer
