#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "viewer/controls.h"
#include "viewer/gui/gui.h"
#include "viewer/panels/bar.h"
#include "viewer/panels/params_panel.h"
#include "viewer/panels/timings_panel.h"

namespace weft::viewer {

/// A Workspace is one open graph on the screen: its picture and panels, and what the pointer and the keys do to it.
class Workspace {
public:
    Workspace(Session session, std::string name, const Gui& gui, const OpenPanels& open, Toast& toast);

    Session& session() { return session_; }
    const std::string& name() const { return name_; }

    /// Returns true for one of the graph's own keys, which the viewer must then leave alone.
    bool handle(const KeyEvent& event);
    void handle(const MoveEvent& event);
    void handle(const ButtonEvent& event);
    void handle(const ScrollEvent& event);
    /// Does those actions that concern the graph.
    void perform(Action action);
    void drop_preset(const std::filesystem::path& file) { params_.load_preset(file); }
    void drop_texture(const std::filesystem::path& file);

    bool is_asking() const { return dropped_.has_value(); }

    /// Brings the graph up to date. Returns true if the window must be painted.
    bool update(Extent window, double now);
    double next_update();
    /// Paints the picture and the panels. Takes the bar's room off `area`, and gives what was pressed on the bar.
    std::optional<Action> paint(Rect& area, Extent window);
    /// Records the seconds from the start of the last update until its picture was on the screen.
    void note_frame_time(double seconds);

private:
    /// Returns the inspector, or null if it is not in sight.
    Inspector* inspector();
    Rect draw_panels(Rect area);
    void save_screenshot();
    void ask_which_texture(const Rect& area);

    Session session_;
    std::string name_;
    const Gui& gui_;
    const OpenPanels& open_;
    Toast& toast_;
    Controls controls_;
    Bar bar_{session_};
    ParamsPanel params_{session_, toast_, name_};
    TimingsPanel timings_{session_};
    std::optional<Inspector> inspector_;
    bool was_inspecting_ = false;
    std::uint64_t frames_timed_ = 0;
    /// A dropped image waits here until the user has said which texture it is for.
    std::optional<std::filesystem::path> dropped_;
};

}  // namespace weft::viewer
