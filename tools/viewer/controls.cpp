#include "viewer/controls.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace weft::viewer {
namespace {

/// Each axis of Gesture::travel has a key that goes along it, and one that goes against it.
constexpr std::pair<char, char> flight_keys[] = {{'D', 'A'}, {'E', 'Q'}, {'W', 'S'}};

}  // namespace

void Controls::move(Point to, Inspector* inspector) {
    if (is_panning_ && inspector) inspector->pan(to - pointer_.position());
    pointer_.move(to);
}

void Controls::press(const ButtonEvent& event, Inspector* inspector) {
    is_panning_ = event.down && inspector && inspector->is_magnified();
    if (!event.down) {
        pointer_.release(event.button);
    } else if (!is_panning_) {
        pointer_.press(event.button, event.shift);
    }
}

void Controls::scroll(double notches, Inspector* inspector) {
    inspector ? inspector->zoom(notches, pointer_.position()) : pointer_.scroll(notches);
}

void Controls::hold(const KeyEvent& event, double now) {
    fly_until(now);
    const auto is_of_axis = [&](auto keys) { return event.position == keys.first || event.position == keys.second; };
    if (event.kind == KeyEvent::Kind::release) {
        keys_down_.erase(event.position);
    } else if (std::ranges::any_of(flight_keys, is_of_axis) && keys_down_.insert(event.position).second) {
        flown_until_ = now - 1.0 / 60;  // This makes even the briefest tap move the camera.
    }
}

void Controls::fly_until(double now) {
    const double seconds = std::min(now - std::exchange(flown_until_, now), 0.25);
    for (std::size_t axis = 0; axis < travel_.size(); ++axis) {
        if (keys_down_.contains(flight_keys[axis].first)) travel_[axis] += seconds;
        if (keys_down_.contains(flight_keys[axis].second)) travel_[axis] -= seconds;
    }
}

double Controls::next_update() const {
    return keys_down_.empty() ? std::numeric_limits<double>::infinity() : flown_until_ + 0.005;
}

Status Controls::apply(Session& session, double now) {
    fly_until(now);
    session.set_mouse(pointer_.take_mouse());
    Gesture gesture = pointer_.take_gesture();
    gesture.travel = std::exchange(travel_, {});
    if (gesture == Gesture{} || !session.has_picture()) return {};
    return session.edit([&](Pipeline& pipeline) { return steer_cameras(pipeline, session.clock().frame(), gesture); });
}

}  // namespace weft::viewer
