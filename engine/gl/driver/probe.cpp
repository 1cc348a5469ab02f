#include "gl/driver/probe.h"

#include <algorithm>
#include <cstring>

#include "gl/resources/read_back.h"
#include "gl/resources/transfer.h"

namespace weft::opengl {

std::vector<Rgba> RoundingProbe::run(const Experiment& experiment) {
    const Extent size{std::max(static_cast<int>(experiment.under.size()), 1), 1};
    const Lease target = device_.pool.take(ImageLayout{experiment.format, size});
    device_.state.draw_to(target->image().framebuffer(device_.state));
    const auto [red, green, blue, alpha] = experiment.clear;
    clear_color(device_.state, 0, experiment.format, {red, green, blue, alpha});

    const auto draw = [&](const std::vector<Rgba>& colors, const BlendMode& blend) {
        if (colors.empty()) return;
        const GpuImage source(device_.state, device_.capabilities, {Format::rgba32f, size}, SampleType::float32,
                              colors.data());
        copy_.blend(source.texture(), target->image(), blend, experiment.blend_constant);
    };
    draw(experiment.under, {});
    draw(experiment.over, experiment.blend);

    // What matters is the float that a shader reads, which need not be the nearest to the stored fraction.
    const Lease floats = device_.pool.take(ImageLayout{Format::rgba32f, size});
    copy_.draw(target->image().texture(), Filter::nearest, floats->image());
    const Image image = read_back(device_.state, floats->image());
    std::vector<Rgba> colors(size.width);
    std::memcpy(colors.data(), image.pixels.data(), image.pixels.size());
    return colors;
}

const Prices& prices_for(const Capabilities& driver) {
    // Timing the driver would give other prices on each run, and with them other plans and other last bits.
    constexpr std::array software_rasterisers{"llvmpipe", "softpipe", "SWR", "SwiftShader"};
    const auto is_it = [&](const char* name) { return driver.renderer.find(name) != std::string::npos; };
    return std::ranges::any_of(software_rasterisers, is_it) ? software_prices : gpu_prices;
}

}  // namespace weft::opengl
