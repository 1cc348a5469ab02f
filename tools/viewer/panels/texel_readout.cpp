#include <cmath>

#include <fmt/core.h>

#include "viewer/gui/widgets.h"
#include "viewer/panels/panels.h"

namespace weft::viewer {
namespace {

/// Returns the integer that stands for 1 in a channel of a normalised format, or 0 for any other format.
int full_scale(const std::string& format, int channel) {
    if (format == "rgb10_a2") return channel == 3 ? 3 : 1023;
    if (format == "rgba16") return 65535;
    return format.ends_with('8') && !format.starts_with("depth") ? 255 : 0;
}

/// A float has the fewest digits that give it back exactly.
std::string value_text(float value, int scale) {
    return scale == 0 ? fmt::format("{}", value) : fmt::format("{:.5f} {:>3.0f}", value, std::round(value * scale));
}

void readout_row(std::string_view name, ImU32 tint, const std::string& value) {
    label(name, tint, Font::mono);
    ImGui::SameLine();
    label(value, colour::text, Font::mono);
}

}  // namespace

void draw_texel_readout(const Subject& subject, const std::array<int, 2>& pixel, const Texel& texel) {
    constexpr ImU32 tints[] = {colour::error, colour::good, colour::accent, colour::dim};
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(8), px(2)});
    ImGui::BeginTooltip();
    label(fmt::format("{}, {}", pixel[0], pixel[1]), colour::dim, Font::mono);
    for (int channel = 0; channel < subject.channels(); ++channel) {
        readout_row(subject.is_depth() ? "depth" : std::string_view("RGBA").substr(channel, 1),
                    subject.is_depth() ? colour::dim : tints[channel],
                    value_text(texel.values[channel], full_scale(subject.version.format, channel)));
    }
    if (texel.stencil) readout_row("stencil", colour::dim, std::to_string(*texel.stencil));
    ImGui::EndTooltip();
    ImGui::PopStyleVar();
}

}  // namespace weft::viewer
