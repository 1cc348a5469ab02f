#pragma once

#include <filesystem>
#include <string>
#include <variant>
#include <vector>

#include <weft/image.h>

#include "viewer/model/pointer.h"

struct GLFWwindow;

namespace weft::viewer {

struct KeyEvent {
    enum class Kind { press, repeat, release };

    Kind kind = Kind::press;
    int key = 0;       ///< As it is labelled on this keyboard.
    int position = 0;  ///< The key that is in its place on a US keyboard.
    bool control = false;
};
struct MoveEvent {
    Point to;
};
struct ButtonEvent {
    Button button = Button::left;
    bool down = false;
    bool shift = false;
};
struct ScrollEvent {
    double notches = 0;
};
struct DropEvent {
    std::filesystem::path file;
};
/// Anything else after which the window must be painted.
struct RepaintEvent {};

using Event = std::variant<KeyEvent, MoveEvent, ButtonEvent, ScrollEvent, DropEvent, RepaintEvent>;

/// The viewer's window and its OpenGL context. Sizes and places are in the framebuffer's pixels, on any screen.
class Window {
public:
    /// It starts hidden. Stops the command if there is no display, or no OpenGL 3.3.
    Window();
    ~Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    GLFWwindow* handle() const { return window_; }
    void show(const std::string& title);
    void resize(Extent size);
    /// Empty while it is minimised.
    Extent size() const { return minimised_ ? Extent{} : size_; }
    /// How much larger than usual the user wants text.
    float content_scale() const;
    /// The room on the main screen, and the seconds between its refreshes.
    Extent screen_size() const;
    double refresh_period() const { return refresh_period_; }

    /// Returns as soon as there is an event, or else after so many seconds.
    void wait(double seconds);
    std::vector<Event> take_events();
    bool has_events() const { return !events_.empty(); }
    void swap();
    void close();
    bool is_closing() const;

private:
    static Window& of(GLFWwindow* window);
    void listen();
    void measure();

    GLFWwindow* window_ = nullptr;
    Extent size_;
    double pixels_per_unit_ = 1;
    double refresh_period_ = 1.0 / 60;
    bool minimised_ = false;
    std::vector<Event> events_;
};

/// Seconds on a steady clock.
double seconds_now();

}  // namespace weft::viewer
