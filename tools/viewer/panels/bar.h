#pragma once

#include <optional>

#include "viewer/gui/widgets.h"
#include "viewer/model/keys.h"
#include "viewer/model/session.h"

namespace weft::viewer {

/// OpenPanels says which panels the user has open.
struct OpenPanels {
    bool any = true;  ///< False hides them all, and leaves the rest as it is.
    bool params = true;
    bool inspector = false;
    bool timings = false;
    bool help = false;
    bool examples = false;
};

/// The Bar has the clock's controls and the panels' buttons.
class Bar {
public:
    explicit Bar(Session& session) : session_(session) {}

    static double height();
    /// Draws the bar at the bottom of the area, and returns what was pressed.
    std::optional<Action> draw(const Rect& area, const OpenPanels& open);

private:
    void button(Icon icon, Action action, bool on = false);
    void tab(const char* name, Action action, bool on);
    void draw_clock(float scrubber_width);
    void draw_scrubber(float width);

    Session& session_;
    std::optional<Action> pressed_;
    /// These are the seconds that the scrubber spans, which hold still while it is dragged.
    double span_ = 10;
    /// This says whether the clock was paused before the scrubber was taken hold of.
    std::optional<bool> was_paused_;
};

}  // namespace weft::viewer
