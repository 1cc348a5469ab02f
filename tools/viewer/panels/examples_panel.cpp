#include <algorithm>

#include "viewer/gui/widgets.h"
#include "viewer/panels/panels.h"

namespace weft::viewer {
namespace {

bool example_tile(const Example& example, float width) {
    const Point corner = to_point(ImGui::GetCursorScreenPos());
    ImGui::PushID(&example);
    const bool clicked = ImGui::Button("", {width, px(84)});
    ImGui::PopID();
    const float text_width = width - px(24);
    draw_text(corner + Point{px(12), px(10)}, example.graph.stem().string(),
              ImGui::IsItemHovered() ? colour::accent : colour::text, Font::bold);
    const std::string summary = shortened(example.description, 2.6F * text_width, Font::small);
    draw_text(corner + Point{px(12), px(32)}, summary, colour::dim, Font::small, text_width);
    if (summary != example.description) tooltip(example.description);
    return clicked;
}

}  // namespace

std::optional<std::filesystem::path> draw_examples(std::span<const Example> examples, const Rect& area) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(22), px(18)});
    const Card card("examples", {area.centre(), {0.5, 0.5}, {std::min<double>(area.size.x, px(900)), area.size.y}});
    ImGui::PopStyleVar();
    label("Weft", colour::text, Font::title);
    paragraph(examples.empty() ? "Drop a graph, a shader or an image on this window."
                               : "Open an example, or drop a graph, a shader or an image on this window.",
              colour::dim);
    ImGui::Spacing();

    const float room = ImGui::GetContentRegionAvail().x;
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    const int columns = std::max(static_cast<int>(room / px(250)), 1);
    std::optional<std::filesystem::path> chosen;
    for (int i = 0; i < std::ssize(examples); ++i) {
        if (i % columns != 0) ImGui::SameLine();
        if (example_tile(examples[i], (room + gap) / static_cast<float>(columns) - gap)) chosen = examples[i].graph;
    }
    return chosen;
}

}  // namespace weft::viewer
