#pragma once

#include <array>
#include <optional>

namespace weft {

struct Mouse {
    double x = 0;  ///< Pixels from the left.
    double y = 0;  ///< Pixels from the bottom.
    bool pressed = false;
    bool clicked = false;           ///< The press began in this frame.
    std::array<double, 2> press{};  ///< Where the last press began.
    std::array<double, 2> drag{};   ///< Where it last was while pressed.

    bool operator==(const Mouse&) const = default;
};

/// The local date and time of day. The default keeps a headless render the same on every day.
struct Date {
    int year = 2000;
    int month = 1;       ///< From 1.
    int day = 1;         ///< From 1.
    double seconds = 0;  ///< Since midnight.

    bool operator==(const Date&) const = default;
};

/// The moment to draw.
struct Frame {
    int index = 0;
    double time = 0;          ///< Seconds.
    double delta = 1.0 / 60;  ///< Seconds since the frame before.
    Mouse mouse;
    Date date;
    /// The time of the frame before, where `time − delta` would round to another.
    std::optional<double> previous_time;

    /// Frame `index` of a steady clock.
    static Frame at(int index, double fps = 60, double start = 0) {
        return {.index = index,
                .time = start + index / fps,
                .delta = 1 / fps,
                .previous_time = start + (index - 1.0) / fps};
    }
    bool operator==(const Frame&) const = default;
};

/// Where a camera has been steered to.
struct CameraPose {
    std::array<double, 3> position{};
    std::array<double, 3> target{};
    double zoom = 1;  ///< Divides an orthographic camera's height.

    bool operator==(const CameraPose&) const = default;
};

}  // namespace weft
