#pragma once

#include <span>

#include <weft/diagnostic.h>

#include "viewer/model/geometry.h"

namespace weft::viewer {

/// Errors in full at the top of an area, or else a count of warnings that opens on a click. Gives its height.
double draw_messages(std::span<const Diagnostic> messages, bool has_picture, const Rect& area);
/// The first error, if there is one, in a line along the top of the window.
void draw_error_line(std::span<const Diagnostic> messages);

}  // namespace weft::viewer
