#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <vector>

#include "viewer/gui/theme.h"
#include "viewer/model/diagram.h"
#include "viewer/texture_view.h"

namespace weft::viewer {

using Thumbnails = std::map<std::size_t, OwnTexture>;

/// Draws a Diagram in the rest of the current ImGui window, to be dragged, zoomed and clicked.
class DiagramView {
public:
    struct Scene {
        const Diagram& diagram;
        const PlanSummary& written;
        const PlanSummary& running;
        const std::vector<double>& step_ms;
        const Thumbnails& thumbnails;
        std::size_t selected = 0;
    };

    /// Draws the scene, and returns the version that was clicked.
    std::optional<std::size_t> draw(const Scene& scene);
    /// Returns the versions whose thumbnails were in sight.
    const std::vector<std::size_t>& visible() const { return visible_; }

private:
    void follow_pointer(const Diagram& diagram);
    void draw_scroll_marks(Point whole) const;
    Point on_screen(Point point) const;
    Rect on_screen(const Rect& rect) const;
    void write(Point at, std::string_view text, ImU32 tint, Font face, double width) const;
    void draw_edge(const Diagram::Edge& edge, const Scene& scene) const;
    void draw_node(const Diagram::Node& node, const Scene& scene) const;
    void draw_version(std::size_t version, const Rect& frame, const Scene& scene) const;

    Rect canvas_;
    /// Until the user zooms, the diagram is fitted to the canvas.
    std::optional<double> chosen_zoom_;
    double zoom_ = 1;
    Point offset_;
    std::vector<std::size_t> visible_;
};

/// Returns a description such as "640×360 rgba16f".
std::string layout_text(const PlanSummary::Version& version);

}  // namespace weft::viewer
