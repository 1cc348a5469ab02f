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

DriverTraits measure_rounding(Device& device) {
    // A clear would not do, as it may convert on the CPU.
    ScreenPass fill(device, "out vec4 color; void main() { color = settings; }");
    const auto stored = [&](Format format, float value) {
        const Lease target = device.pool.take({format, {1, 1}});
        fill.draw({}, Filter::nearest, *target, {value});
        return read_back(device.state, *target).pixel(0, 0)[0];
    };
    // Each is nearer to the value above it: a half float's next after 1, and a byte's first after 0.
    const bool rounds_halves = stored(Format::rgba16f, 1 + 0.75F / 1024) > 1;
    const bool rounds_bytes = stored(Format::rgba8, 8.9F / 4096) > 0;
    return {.half_rounding = rounds_halves ? Rounding::nearest_even : Rounding::toward_zero,
            .arithmetic = rounds_bytes ? Arithmetic::unknown : Arithmetic::nvidia};
}

DriverTraits probe_traits(Device& device) {
    const Capabilities& driver = device.capabilities;
    // Compiling is dearest on llvmpipe, so it is spared the measurement in the releases that the defaults describe.
    const bool is_known = mentions(driver.renderer, {"llvmpipe"}) && mentions(driver.version_text, {"Mesa 22."});
    DriverTraits traits = is_known ? DriverTraits{} : measure_rounding(device);
    traits.software = mentions(driver.renderer, {"llvmpipe", "softpipe", "SWR", "SwiftShader"});
    traits.samplers = Capabilities::samplers(Stage::fragment);
    return traits;
}

}  // namespace weft::opengl
