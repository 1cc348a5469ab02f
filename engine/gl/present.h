#pragma once

#include "gl/screen_pass.h"

namespace weft::opengl {

/// Shows an image with the bytes that saving it to an 8-bit file would give.
class Presenter {
public:
    explicit Presenter(Device& device);

    /// `linear` says that the image is linear light.
    void present(const Surface& image, bool linear, const Destination& destination);

private:
    StateCache& state_;
    ScreenPass pass_;
};

}  // namespace weft::opengl
