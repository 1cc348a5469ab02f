#include <algorithm>
#include <cmath>

#include "viewer/model/geometry.h"

namespace weft::viewer {
namespace {

constexpr double widest_texel = 128;

}  // namespace

Rect whole(Extent size) { return {{}, {static_cast<double>(size.width), static_cast<double>(size.height)}}; }

Rect fitted_in(const Rect& area, Extent image) {
    const Point size = whole(image).size * std::min(area.size.x / image.width, area.size.y / image.height);
    return {area.centre() - size * 0.5, size};
}

Extent fitted_to_screen(Extent size, Extent screen) {
    if (size.width <= screen.width && size.height <= screen.height) return size;
    const Point fitted = fitted_in({{}, whole(screen).size * 0.9}, size).size;
    const auto side = [](double length) { return std::max(static_cast<int>(std::lround(length)), 1); };
    return {side(fitted.x), side(fitted.y)};
}

std::optional<std::array<int, 2>> pixel_at(Point point, const Rect& placed, Extent image) {
    if (!placed.contains(point)) return std::nullopt;
    const Point offset = point - placed.corner;
    const int column = std::min(static_cast<int>(offset.x * image.width / placed.size.x), image.width - 1);
    const int row = std::min(static_cast<int>(offset.y * image.height / placed.size.y), image.height - 1);
    return std::array{column, image.height - 1 - row};
}

Rect Framing::place(const Rect& area, Extent image) const {
    const Point size = fitted_in(area, image).size * zoom_;
    return {area.centre() - Point{focus_.x * size.x, focus_.y * size.y}, size};
}

void Framing::zoom_by(double factor, Point anchor, const Rect& area, Extent image) {
    const double most = std::max(widest_texel * image.width / fitted_in(area, image).size.x, 1.0);
    const double zoom = std::clamp(zoom_ * factor, 1.0, most);
    const Point shift = (area.centre() - anchor) * (zoom / zoom_ - 1);
    zoom_ = zoom;
    pan(shift, area, image);
}

void Framing::pan(Point pixels, const Rect& area, Extent image) {
    const Point size = place(area, image).size;
    focus_ = {std::clamp(focus_.x - pixels.x / size.x, 0.0, 1.0), std::clamp(focus_.y - pixels.y / size.y, 0.0, 1.0)};
    if (zoom_ < 1 + 1e-9) *this = {};
}

}  // namespace weft::viewer
