#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "check/codes.h"
#include "check/intent.h"
#include "check/rules.h"

namespace weft::rules {
namespace {

/// A viewport may be a few times the size of its target, to zoom in. Numbers past this are taken for pixels.
constexpr double most_zoom = 4;

/// A bright white light may well be [150, 150, 150], so a grey counts only at 255.
bool looks_like_bytes(const std::vector<double>& color) {
    const auto is_byte = [](double channel) {
        return channel >= 0 && channel <= 255 && channel == std::floor(channel);
    };
    if (color.size() < 3 || !std::all_of(color.begin(), color.begin() + 3, is_byte)) return false;
    const auto [least, most] = std::minmax({color[0], color[1], color[2]});
    return most == 255 || (most >= 100 && least < most);
}

void check_color_scale(std::vector<double> color, const Location& at, Diagnostics& diagnostics) {
    if (!looks_like_bytes(color)) return;
    for (std::size_t i = 0; i < color.size(); ++i) {
        if (i < 3 || color[i] > 1) color[i] /= 255;
    }
    diagnostics.report(code::color_in_bytes, at, "this colour seems to run to 255, but white is [1, 1, 1]",
                       fmt::format("write [{:.3g}]", fmt::join(color, ", ")));
}

/// A float format can hold any numbers, and they need not be a colour.
void check_clear_scale(const Value& clear, const ImageSubresource& target, Diagnostics& diagnostics) {
    const Encoding encoding = info(target.layout.format).encoding;
    const auto color = literal(clear);
    if (color && (encoding == Encoding::unorm || encoding == Encoding::srgb))
        check_color_scale(*color, clear.at, diagnostics);
}

}  // namespace

void check_viewport(const CheckedGraph& checked, const PassAction& action, Diagnostics& diagnostics) {
    const Pass& pass = action.pass;
    if (!pass.has("viewport") || (action.colors.empty() && !action.depth_stencil)) return;
    const Scalars box = checked.structure.scope.evaluate(pass.viewport, action.iteration);
    const auto [x, y, width, height] = std::array{box[0].value, box[1].value, box[2].value, box[3].value};
    // One that zooms about some point starts outside its target, and one that moves may leave it for a while.
    const bool too_large = std::min(x, y) >= 0 && std::max(width, height) > most_zoom;
    if (!too_large && !(is_constant(pass.viewport) && std::max(x, y) > most_zoom)) return;
    const Extent size = checked.structure.image(action.first_target()).layout.size;
    const auto share = [](double number, int side) { return number > 1 ? number / side : number; };
    diagnostics.report(
        code::viewport_in_pixels, pass.place("viewport"),
        "this viewport seems to be in pixels, but a viewport is in fractions of its target",
        fmt::format("for this target of {}x{}, write [{:.4g}, {:.4g}, {:.4g}, {:.4g}]", size.width, size.height,
                    share(x, size.width), share(y, size.height), share(width, size.width), share(height, size.height)));
}

void check_color_scales(const CheckedGraph& checked, Diagnostics& diagnostics) {
    const Structure& structure = checked.structure;
    for (const Param& param : checked.graph.params) {
        if (param.type == ParamType::color && param.max.empty())
            check_color_scale(param.default_value, param.place("default"), diagnostics);
    }
    for (const Id<Attachment> id : checked.graph.attachments.ids())
        check_clear_scale(checked.graph.attachments[id].clear, structure.image(base_level(id)), diagnostics);
    for (const PassAction& action : structure.passes()) {
        if (action.colors.size() == 1)
            check_clear_scale(action.pass.clear.color, structure.image(action.colors.front()), diagnostics);
    }
}

}  // namespace weft::rules
