#pragma once

#include <filesystem>
#include <optional>
#include <span>

#include "viewer/model/geometry.h"
#include "viewer/model/places.h"

namespace weft::viewer {

/// A tile for each example, in the middle of an area. Gives the one that was clicked.
std::optional<std::filesystem::path> draw_examples(std::span<const Example> examples, const Rect& area);

}  // namespace weft::viewer
