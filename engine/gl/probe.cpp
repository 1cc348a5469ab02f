#include "gl/probe.h"

#include <algorithm>

#include "gl/read_back.h"
#include "gl/screen_pass.h"

namespace weft::opengl {
namespace {

bool mentions(const std::string& text, std::initializer_list<const char*> words) {
    return std::ranges::any_of(words, [&](const char* word) { return text.find(word) != std::string::npos; });
}

}  // namespace

Rounding measure_half_rounding(Device& device) {
    // Three quarters of the way from 1 to the next half float. A clear would not do: it converts on the CPU.
    constexpr float between = 1 + 0.75F / 1024;
    const Lease target = device.pool.take({Format::rgba16f, {1, 1}});
    ScreenPass(device, "out vec4 color; void main() { color = settings; }")
        .draw({}, Filter::nearest, *target, {between});
    return read_back(device.state, *target).pixel(0, 0)[0] > 1 ? Rounding::nearest_even : Rounding::toward_zero;
}

DriverTraits probe_traits(Device& device) {
    const Capabilities& driver = device.capabilities;
    // Compiling is dearest on llvmpipe, so it is spared the measurement in the releases known to truncate.
    const bool truncates = mentions(driver.renderer, {"llvmpipe"}) && mentions(driver.version_text, {"Mesa 22."});
    return {.software = mentions(driver.renderer, {"llvmpipe", "softpipe", "SWR", "SwiftShader"}),
            .samplers = Capabilities::samplers(Stage::fragment),
            .half_rounding = truncates ? Rounding::toward_zero : measure_half_rounding(device),
            .rounds_as_llvmpipe = truncates};
}

}  // namespace weft::opengl
