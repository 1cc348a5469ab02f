#pragma once

#include <memory>
#include <optional>

#include "gl/draw/screen_pass.h"
#include "optimize/driver/model.h"

namespace weft::opengl {

/// Does the experiments from which the optimiser learns how the driver rounds, and how fast it is.
class Probe {
public:
    explicit Probe(Device& device)
        : device_(device),
          copy_(device, copy_texel),
          multiply_add_(device, multiply_add),
          filter_(device, read_between_texels) {}

    std::vector<Rgba> run(const Experiment& experiment);
    /// The first call does the timing, and the others give the same answer.
    CopyTimes time_copies();

private:
    static constexpr std::string_view copy_texel =
        "out vec4 color; void main() { color = texelFetch(source, ivec2(gl_FragCoord.xy), 0); }";
    static constexpr std::string_view multiply_add =
        "out vec4 color; void main() { vec4 c = texelFetch(source, ivec2(0), 0); color = vec4(c.r * c.g + c.b); }";
    static constexpr std::string_view read_between_texels =
        "out vec4 color; void main() { color = texture(source, (gl_FragCoord.xy + settings.xy) * settings.zw); }";

    /// Copies an image with a compute shader.
    void store(Handle source, GpuImage& target);

    Device& device_;
    ScreenPass copy_, multiply_add_, filter_;
    std::unique_ptr<LinkedProgram> store_;
    std::optional<CopyTimes> times_;
};

/// Gives the prices that suit the driver. They decide what is worth doing, and never what is safe.
const Prices& prices_for(const Capabilities& driver);

/// Gives the driver's ComputeModel, with the choices that the environment variable WEFT_TILES forces.
ComputeModel compute_model_for(const Capabilities& driver, std::function<CopyTimes()> time_copies);

}  // namespace weft::opengl
