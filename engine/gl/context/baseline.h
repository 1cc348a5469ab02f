#pragma once

#include <vector>

#include "gl/context/capabilities.h"

namespace weft::opengl {

/// A Baseline is the state that no step sets, yet which would change an image or a transfer if a host had left it
/// otherwise, such as dithering. It is applied after HostState has saved the host's own values.
class Baseline {
public:
    struct Switch {
        GLenum capability;
        bool on;
    };
    struct PixelStore {
        GLenum name;
        GLint value;
    };
    struct BufferTarget {
        GLenum target;
        GLenum binding;
    };

    explicit Baseline(const Capabilities& capabilities);

    void apply() const;

    const Capabilities& capabilities;
    std::vector<Switch> switches;
    std::vector<PixelStore> pixel_store;
    /// A buffer that was bound to one of these would turn our pointers into offsets.
    std::vector<BufferTarget> unbound_buffers;
};

}  // namespace weft::opengl
