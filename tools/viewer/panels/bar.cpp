#include "viewer/panels/bar.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "viewer/gui/widgets.h"

namespace weft::viewer {
namespace {

const Shortcut& shortcut_for(Action action) { return *std::ranges::find(shortcuts, action, &Shortcut::action); }

}  // namespace

double Bar::height() { return ImGui::GetFrameHeight() + px(12); }

std::optional<Action> Bar::draw(const Rect& area, const OpenPanels& open) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(8), px(6)});
    const Card card("bar", {{area.centre().x, area.end().y}, {0.5, 1}, {0, height()}}, ImGuiWindowFlags_NoScrollbar);
    ImGui::PopStyleVar();
    // A still graph has no use for a clock, and a narrow window no room for all of it.
    const double spare = area.size.x - px(510);
    if (session_.renderer().is_animated() || session_.is_paused() || was_paused_) {
        draw_clock(static_cast<float>(std::min<double>(spare, px(190))));
    }
    if (!session_.pipeline().params().empty()) tab("Params", Action::params, open.params);
    tab("Inspector", Action::inspector, open.inspector);
    tab("Timings", Action::timings, open.timings);
    ImGui::SameLine(0, px(10));
    button(Icon::camera, Action::screenshot);
    button(Icon::grid, Action::examples, open.examples);
    button(Icon::help, Action::help, open.help);
    return std::exchange(pressed_, std::nullopt);
}

void Bar::button(Icon icon, Action action, bool on) {
    const Shortcut& shortcut = shortcut_for(action);
    if (icon_button(icon, shortcut.meaning, on, shortcut.key)) pressed_ = action;
    ImGui::SameLine(0, px(2));
}

void Bar::tab(const char* name, Action action, bool on) {
    if (chip(name, on)) pressed_ = action;
    tooltip(on ? "Hide" : "Show", shortcut_for(action).key);
    ImGui::SameLine(0, px(2));
}

void Bar::draw_clock(float scrubber_width) {
    button(Icon::restart, Action::restart);
    if (scrubber_width > 0) button(Icon::step_back, Action::step_back);
    button(was_paused_.value_or(session_.is_paused()) ? Icon::play : Icon::pause, Action::pause);
    if (scrubber_width > 0) button(Icon::step, Action::step);
    if (scrubber_width > px(40)) draw_scrubber(scrubber_width);
    if (scrubber_width > 0) {
        const Frame& frame = session_.clock().frame();
        ImGui::AlignTextToFramePadding();
        label(fmt::format("{:6.2f} s", frame.time), session_.is_seeking() ? colour::warning : colour::text, Font::mono);
        tooltip(fmt::format("Frame {}", frame.index));
    }
    ImGui::SameLine(0, px(12));
}

void Bar::draw_scrubber(float width) {
    const Clock& clock = session_.clock();
    const Point left = to_point(ImGui::GetCursorScreenPos()) + Point{px(8), ImGui::GetFrameHeight() / 2};
    const double length = width - px(16);
    ImGui::InvisibleButton("scrubber", {width, ImGui::GetFrameHeight()});
    if (ImGui::IsItemActive()) {
        const bool moved = !was_paused_ || ImGui::GetIO().MouseDelta.x != 0;
        if (!was_paused_) was_paused_ = session_.is_paused();
        session_.set_paused(true);
        if (moved)
            session_.seek(clock.start() + span_ * std::clamp((ImGui::GetMousePos().x - left.x) / length, 0.0, 1.0));
    } else {
        if (was_paused_) session_.set_paused(*was_paused_);
        was_paused_.reset();
        while (span_ <= clock.furthest() - clock.start()) span_ *= 2;
    }
    const Point knob = left + Point{length * std::clamp((clock.frame().time - clock.start()) / span_, 0.0, 1.0), 0};
    const Point half{0, px(2)};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(to_imgui(left - half), to_imgui(left + half + Point{length, 0}), colour::hovered, px(2));
    list.AddRectFilled(to_imgui(left - half), to_imgui(knob + half), colour::accent, px(2));
    list.AddCircleFilled(to_imgui(knob), px(ImGui::IsItemHovered() ? 6 : 5), colour::text);
    ImGui::SameLine(0, 0);
}

}  // namespace weft::viewer
