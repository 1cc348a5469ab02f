#pragma once

#include "viewer/gui/theme.h"

namespace weft::viewer {

enum class Icon { play, pause, step, step_back, restart, undo, camera, grid, help, info, close };

/// Draws into the current ImGui window.
void draw_icon(Icon icon, Point centre, ImU32 tint);

}  // namespace weft::viewer
