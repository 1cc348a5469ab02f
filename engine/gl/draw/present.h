#pragma once

#include <memory>

#include "gl/draw/screen_pass.h"
#include "weft/color.h"

namespace weft::opengl {

/// Shows an image in sRGB. One that is in sRGB already gets the bytes that saving it to an 8-bit file would give.
class Presenter {
public:
    explicit Presenter(Device& device);

    /// `linear` says that the image is linear light.
    void present(const GpuImage& image, bool linear, const ColorDescription& color, const Destination& destination);

private:
    void bind_table(const ColorSpace& space, bool linear);

    Device& device_;
    ScreenPass srgb_pass_;
    ScreenPass table_pass_;
    /// This 3D table takes samples of `table_space_` to linear sRGB.
    std::unique_ptr<GpuImage> table_;
    ColorSpace table_space_;
    bool table_is_for_light_ = false;
};

}  // namespace weft::opengl
