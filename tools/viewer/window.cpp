#include "viewer/window.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include <GLFW/glfw3.h>

#include "cli/report.h"
#include "viewer/model/keys.h"
#include "weft/context.h"

namespace weft::viewer {
namespace {

[[noreturn]] void stop_for_want_of_a_window(const std::string& what) {
    const char* reason = nullptr;
    glfwGetError(&reason);
    const Diagnostic diagnostic{Severity::error, "no-opengl", reason ? what + " (" + reason + ')' : what,
                                "'weft render GRAPH -o out.png' draws to a file, and needs no display"};
    glfwTerminate();
    cli::print({&diagnostic, 1});
    throw cli::Stop{cli::Exit::failure};
}

/// Some drivers give just the version that is asked for, so the newest is asked for first.
GLFWwindow* create_window() {
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);  // It may fill one monitor while an editor has another.
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "weft");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "weft");
    for (const int bits : {GLFW_ALPHA_BITS, GLFW_DEPTH_BITS, GLFW_STENCIL_BITS}) glfwWindowHint(bits, 0);
    const SubnormalFlush flush;
    for (const int version : {46, 45, 43, 41, 33}) {
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, version / 10);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, version % 10);
        if (GLFWwindow* window = glfwCreateWindow(1280, 720, "Weft", nullptr, nullptr)) return window;
    }
    stop_for_want_of_a_window("cannot open a window with OpenGL 3.3");
}

GLFWmonitor* monitor_at(int x, int y) {
    int count = 0;
    GLFWmonitor** monitors = glfwGetMonitors(&count);
    for (GLFWmonitor* monitor : std::span(monitors, count)) {
        int left = 0;
        int top = 0;
        glfwGetMonitorPos(monitor, &left, &top);
        const GLFWvidmode* mode = glfwGetVideoMode(monitor);
        if (mode && x >= left && y >= top && x < left + mode->width && y < top + mode->height) return monitor;
    }
    return glfwGetPrimaryMonitor();
}

KeyEvent key_event(int key, int action, int modifiers) {
    const char* label = key != GLFW_KEY_UNKNOWN && key < GLFW_KEY_ESCAPE ? glfwGetKeyName(key, 0) : nullptr;
    using enum KeyEvent::Kind;
    return {action == GLFW_PRESS    ? press
            : action == GLFW_REPEAT ? repeat
                                    : release,
            key_named(label ? label : "").value_or(key), key, (modifiers & GLFW_MOD_CONTROL) != 0};
}

}  // namespace

Window::Window() {
    if (glfwInit() == GLFW_FALSE) stop_for_want_of_a_window("there is no display to open a window on");
    window_ = create_window();
    glfwMakeContextCurrent(window_);
    glfwSwapInterval(1);
    GLFWmonitor* monitor = glfwGetPrimaryMonitor();
    const GLFWvidmode* mode = monitor ? glfwGetVideoMode(monitor) : nullptr;
    if (mode && mode->refreshRate > 0) refresh_period_ = 1.0 / mode->refreshRate;
    measure();
    listen();
}

Window::~Window() { glfwTerminate(); }

Window& Window::of(GLFWwindow* window) { return *static_cast<Window*>(glfwGetWindowUserPointer(window)); }

void Window::listen() {
    glfwSetWindowUserPointer(window_, this);
    glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int, int action, int modifiers) {
        // Alt and Super with another key belong to the desktop.
        const bool is_desktops = (modifiers & (GLFW_MOD_ALT | GLFW_MOD_SUPER)) != 0 && key < GLFW_KEY_LEFT_SHIFT;
        if (!is_desktops || action == GLFW_RELEASE) of(window).events_.emplace_back(key_event(key, action, modifiers));
    });
    glfwSetCursorPosCallback(window_, [](GLFWwindow* window, double x, double y) {
        of(window).events_.emplace_back(MoveEvent{Point{x, y} * of(window).pixels_per_unit_});
    });
    glfwSetMouseButtonCallback(window_, [](GLFWwindow* window, int button, int action, int modifiers) {
        if (button > GLFW_MOUSE_BUTTON_MIDDLE) return;
        constexpr Button buttons[] = {Button::left, Button::right, Button::middle};
        of(window).events_.emplace_back(ButtonEvent{buttons[button], action == GLFW_PRESS,
                                                    (modifiers & GLFW_MOD_SHIFT) != 0,
                                                    (modifiers & GLFW_MOD_CONTROL) != 0});
    });
    glfwSetScrollCallback(window_, [](GLFWwindow* window, double, double y) {
        const bool control = glfwGetKey(window, GLFW_KEY_LEFT_CONTROL) == GLFW_PRESS ||
                             glfwGetKey(window, GLFW_KEY_RIGHT_CONTROL) == GLFW_PRESS;
        of(window).events_.emplace_back(ScrollEvent{y, control});
    });
    glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** files) {
        for (const char* file : std::span(files, count)) of(window).events_.emplace_back(DropEvent{file});
    });
    glfwSetFramebufferSizeCallback(window_, [](GLFWwindow* window, int, int) { of(window).measure(); });
    glfwSetWindowIconifyCallback(window_, [](GLFWwindow* window, int minimised) {
        of(window).minimised_ = minimised == GLFW_TRUE;
        of(window).measure();
    });
    const auto repaint = [](GLFWwindow* window, auto...) { of(window).events_.emplace_back(RepaintEvent{}); };
    glfwSetWindowRefreshCallback(window_, repaint);
    glfwSetCursorEnterCallback(window_, repaint);
    glfwSetWindowContentScaleCallback(window_, repaint);
}

void Window::measure() {
    int width = 0;
    glfwGetWindowSize(window_, &width, nullptr);
    glfwGetFramebufferSize(window_, &size_.width, &size_.height);
    if (width > 0 && size_.width > 0) pixels_per_unit_ = static_cast<double>(size_.width) / width;
    events_.emplace_back(RepaintEvent{});
}

void Window::show(const std::string& title) {
    glfwSetWindowTitle(window_, title.c_str());
    glfwShowWindow(window_);
}

void Window::resize(Extent size) {
    const auto units = [&](int pixels) {
        return std::max(static_cast<int>(std::lround(pixels / pixels_per_unit_)), 1);
    };
    glfwSetWindowSize(window_, units(size.width), units(size.height));
    measure();
}

bool Window::is_full_screen() const { return glfwGetWindowMonitor(window_) != nullptr; }

void Window::set_full_screen(bool full) {
    if (full == is_full_screen()) return;
    auto& [x, y, size] = windowed_;
    if (full) {
        glfwGetWindowPos(window_, &x, &y);
        glfwGetWindowSize(window_, &size.width, &size.height);
        GLFWmonitor* monitor = monitor_at(x + size.width / 2, y + size.height / 2);
        if (const GLFWvidmode* mode = monitor ? glfwGetVideoMode(monitor) : nullptr)
            glfwSetWindowMonitor(window_, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
    } else {
        glfwSetWindowMonitor(window_, nullptr, x, y, size.width, size.height, GLFW_DONT_CARE);
    }
    measure();
}

float Window::content_scale() const {
    float scale = 1;
    glfwGetWindowContentScale(window_, &scale, nullptr);
    return std::clamp(scale, 1.0F, 4.0F);
}

Extent Window::screen_size() const {
    Extent room;
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor())
        glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room.width, &room.height);
    if (room.area() == 0) return {1920, 1080};
    return {static_cast<int>(room.width * pixels_per_unit_), static_cast<int>(room.height * pixels_per_unit_)};
}

void Window::wait(double seconds) { seconds > 0 ? glfwWaitEventsTimeout(std::min(seconds, 3600.0)) : glfwPollEvents(); }

std::vector<Event> Window::take_events() { return std::exchange(events_, {}); }

void Window::swap() { glfwSwapBuffers(window_); }

void Window::close() { glfwSetWindowShouldClose(window_, GLFW_TRUE); }

bool Window::is_closing() const { return glfwWindowShouldClose(window_) == GLFW_TRUE; }

double seconds_now() { return glfwGetTime(); }

}  // namespace weft::viewer
