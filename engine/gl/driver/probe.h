#pragma once

#include "gl/draw/screen_pass.h"
#include "optimize/driver/model.h"

namespace weft::opengl {

/// Does the experiments from which the optimiser learns how the driver rounds.
class RoundingProbe {
public:
    explicit RoundingProbe(Device& device) : device_(device), copy_(device, copy_texel) {}

    std::vector<Rgba> run(const Experiment& experiment);

private:
    static constexpr std::string_view copy_texel =
        "out vec4 color; void main() { color = texelFetch(source, ivec2(gl_FragCoord.xy), 0); }";

    Device& device_;
    ScreenPass copy_;
};

/// Gives the prices that suit the driver. They decide what is worth doing, and never what is safe.
const Prices& prices_for(const Capabilities& driver);

}  // namespace weft::opengl
