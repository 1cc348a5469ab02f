#pragma once

#include <memory>

#include "weft/diagnostic.h"
#include "weft/image.h"

namespace weft {

/// An OpenGL context of Weft's own, for programs that have none. It needs no display.
class HeadlessContext {
public:
    /// Makes the newest core context that the driver has, on a GPU if there is one, and makes it current on this
    /// thread. It must outlive every Renderer that uses it.
    static Result<HeadlessContext> create();

    HeadlessContext(HeadlessContext&& other) noexcept;
    HeadlessContext& operator=(HeadlessContext&& other) noexcept;
    ~HeadlessContext();

private:
    struct State;
    explicit HeadlessContext(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

/// A rectangle of a host's framebuffer.
struct Destination {
    unsigned framebuffer = 0;  ///< Its OpenGL name; 0 is the window.
    Extent size;
    int x = 0;  ///< Pixels from the left.
    int y = 0;  ///< Pixels from the bottom.
};

}  // namespace weft
