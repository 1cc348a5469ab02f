#pragma once

#include <array>
#include <set>

#include "viewer/model/session.h"
#include "viewer/panels/inspector.h"
#include "viewer/window.h"

namespace weft::viewer {

/// Controls applies the pointer and the keys that are down to a picture: they feed `mouse`, steer the cameras, and zoom
/// and pan what is being inspected. `inspector` is null while it is closed.
class Controls {
public:
    Pointer& pointer() { return pointer_; }

    void move(Point to, Inspector* inspector);
    void press(const ButtonEvent& event, Inspector* inspector);
    void scroll(double notches, Inspector* inspector);
    /// Follows W, A, S, D, Q and E, by their places on the keyboard.
    void hold(const KeyEvent& event, double now);
    /// Returns the time when `apply` next has work to do, even if no event comes.
    double next_update() const;

    /// Hands on what has happened since the last call.
    Status apply(Session& session, double now);

private:
    void fly_until(double now);

    Pointer pointer_;
    bool is_panning_ = false;
    std::set<int> keys_down_;
    double flown_until_ = 0;
    std::array<double, 3> travel_{};
};

}  // namespace weft::viewer
