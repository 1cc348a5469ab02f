#include "viewer/model/pointer.h"

#include <utility>

namespace weft::viewer {

void Pointer::place(const Rect& picture, Extent base_size) {
    picture_ = picture;
    base_size_ = base_size;
}

void Pointer::move(Point to) {
    const Point drag = (to - std::exchange(position_, to)) * (1 / picture_.size.y);
    if (button_down_) {
        Point& total = pans_ ? gesture_.pan : button_down_ == Button::left ? gesture_.left_drag : gesture_.right_drag;
        total = total + drag;
    }
    mouse_.x = (to.x - picture_.corner.x) * base_size_.width / picture_.size.x;
    mouse_.y = (picture_.end().y - to.y) * base_size_.height / picture_.size.y;
    if (mouse_.pressed) mouse_.drag = {mouse_.x, mouse_.y};
}

void Pointer::press(Button button, bool pans) {
    if (button_down_) return;
    button_down_ = button;
    pans_ = pans || button == Button::middle;
    if (button != Button::left || pans) return;
    mouse_.pressed = mouse_.clicked = true;
    mouse_.press = mouse_.drag = {mouse_.x, mouse_.y};
}

void Pointer::release(Button button) {
    if (button_down_ != button) return;
    button_down_.reset();
    mouse_.pressed = false;
}

Gesture Pointer::take_gesture() { return std::exchange(gesture_, {}); }

Mouse Pointer::take_mouse() {
    const Mouse mouse = mouse_;
    mouse_.clicked = false;
    return mouse;
}

}  // namespace weft::viewer
