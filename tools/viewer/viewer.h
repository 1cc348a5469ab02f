#pragma once

#include <filesystem>
#include <optional>

#include <weft/settings.h>

namespace weft::viewer {

struct ViewerOptions {
    /// With none, the examples are offered.
    std::optional<std::filesystem::path> graph;
    Settings settings;
    /// Makes the clock steady: see Clock.
    std::optional<double> fps;
    bool paused = false;
    bool panels = true;
};

/// Opens the window, and returns when it is closed. Throws a cli::Stop if it cannot open.
void run_viewer(const ViewerOptions& options);

}  // namespace weft::viewer
