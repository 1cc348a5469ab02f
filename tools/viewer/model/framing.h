#pragma once

#include <array>
#include <optional>

#include <weft/image.h>

#include "viewer/model/geometry.h"

namespace weft::viewer {

Rect whole(Extent size);
/// The largest rectangle of an image's shape that is centred in an area.
Rect fitted_in(const Rect& area, Extent image);
/// A size of the same shape, made smaller if it would not go on a screen with room for a window's frame.
Extent fitted_to_screen(Extent size, Extent screen);
/// The pixel of an image that is drawn at `placed`, from the left and the bottom. Nothing outside it.
std::optional<std::array<int, 2>> pixel_at(Point point, const Rect& placed, Extent image);

/// How an image is zoomed and panned within an area. It keeps to the same part of an image of another size.
class Framing {
public:
    Rect place(const Rect& area, Extent image) const;
    bool is_magnified() const { return zoom_ > 1; }

    /// What is at `anchor` stays there.
    void zoom_by(double factor, Point anchor, const Rect& area, Extent image);
    void pan(Point pixels, const Rect& area, Extent image);

private:
    double zoom_ = 1;        ///< 1 fits the area.
    Point focus_{0.5, 0.5};  ///< What is at the area's centre, in fractions of the image.
};

}  // namespace weft::viewer
