#pragma once

// A Renderer draws with whichever OpenGL context is current. This header has a context for programs that have none
// of their own, and the rectangle in which programs that do have one show the result.

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "weft/diagnostic.h"
#include "weft/image.h"

namespace weft {

/// Sets those of Mesa's environment variables that suit Weft, unless they are set already. `HeadlessContext` calls it.
/// A program should call it itself before it makes a context of its own, and before it starts threads, since the
/// environment is not safe to change while another thread reads it.
void set_driver_defaults();

/// While a SubnormalFlush lives, its thread takes floats below 2^-126 to be 0, and so do the threads that it starts.
/// llvmpipe's drawing threads do that anyway, but its compute threads only inherit it. So keep one while making a
/// context, for a pass to give the same bits either way. HeadlessContext does.
class SubnormalFlush {
public:
    SubnormalFlush();
    ~SubnormalFlush();
    SubnormalFlush(const SubnormalFlush&) = delete;
    SubnormalFlush& operator=(const SubnormalFlush&) = delete;

private:
    unsigned before_ = 0;
};

/// A DeviceInfo describes a GPU, or a driver that draws on the processor.
struct DeviceInfo {
    int number = 0;       ///< `HeadlessContext::create` takes this. GPUs come first.
    std::string name;     ///< This is the driver's `GL_RENDERER`.
    std::string version;  ///< This is its `GL_VERSION`.
};

/// A HeadlessContext owns an OpenGL context that needs no window or display.
class HeadlessContext {
public:
    /// Makes the newest core context that the driver has, on a GPU if there is one, and makes it current on this
    /// thread. The context must outlive every Renderer that uses it.
    /// With a `device`, it uses that one or fails, and never falls back on another.
    static Result<HeadlessContext> create(std::optional<int> device = {});
    /// Lists the devices on which a context can be made. It starts each, and leaves no context current on this thread.
    static Result<std::vector<DeviceInfo>> devices();

    HeadlessContext(HeadlessContext&& other) noexcept;
    HeadlessContext& operator=(HeadlessContext&& other) noexcept;
    ~HeadlessContext();

private:
    struct State;
    explicit HeadlessContext(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

/// A Destination is the rectangle of a host's framebuffer that `Renderer::present` draws into.
struct Destination {
    unsigned framebuffer = 0;  ///< This is the OpenGL name of a framebuffer that the host owns, or 0 for the window.
    Extent size;
    int x = 0;  ///< The rectangle starts this many pixels from the framebuffer's left edge.
    int y = 0;  ///< The rectangle starts this many pixels from the framebuffer's bottom edge.
    /// If this is true, a picture with alpha is put over black, as it always is for the window.
    bool over_black = false;
};

}  // namespace weft
