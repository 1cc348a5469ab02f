#include "gl/driver/probe.h"

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <cstring>
#include <limits>

#include "gl/context/enums.h"
#include "gl/resources/read_back.h"
#include "gl/resources/transfer.h"

namespace weft::opengl {
namespace {

constexpr std::string_view store_texel = R"(#version 430 core
layout(local_size_x = 32, local_size_y = 8) in;
uniform sampler2D source;
writeonly uniform image2D target;
void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    imageStore(target, pixel, texelFetch(source, min(pixel, textureSize(source, 0) - 1), 0));
})";

/// Gives the seconds that a job takes, from enough repeats for the clock and the wait not to matter.
double seconds_of(const std::function<void()>& job) {
    constexpr double long_enough = 0.5e-3;
    for (int repeats = 1;; repeats *= 4) {
        const auto start = std::chrono::steady_clock::now();
        for (int i = 0; i < repeats; ++i) job();
        glFinish();
        const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
        if (seconds >= long_enough) return seconds / repeats;
    }
}

std::vector<Rgba> first_colors(StateCache& state, const GpuImage& row_of_floats, std::size_t count) {
    std::vector<Rgba> colors(count);
    std::memcpy(colors.data(), read_back(state, row_of_floats).pixels.data(), count * sizeof(Rgba));
    return colors;
}

}  // namespace

void Probe::store(Handle source, GpuImage& target) {
    if (!store_) {
        Stages stages{std::make_shared<CompiledStage>(Stage::compute, MappedText::generated(store_texel, {}))};
        store_ = std::make_unique<LinkedProgram>(device_, std::move(stages), std::span<const Varying>(),
                                                 PassLabel{"Weft's own"});
    }
    device_.state.use_program(store_->handle());
    device_.state.bind_texture(0, source, device_.samplers.get({Filter::nearest}));
    target.queued_draws().wait();
    const auto [width, height] = target.layout().size;
    glBindImageTexture(0, target.texture().name, 0, GL_FALSE, 0, GL_WRITE_ONLY, to_gl(target.layout().format));
    glDispatchCompute((width + 31) / 32, (height + 7) / 8, 1);
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_FRAMEBUFFER_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT |
                    GL_TEXTURE_UPDATE_BARRIER_BIT);
}

CopyTimes Probe::time_copies() {
    if (times_) return *times_;
    const ImageLayout layout{Format::rgba8, {1024, 512}};
    const Lease source = device_.pool.take(layout);
    const Lease target = device_.pool.take(layout);
    const auto draw = [&] { copy_.draw(source->image().texture(), Filter::nearest, target->image()); };
    const auto compute = [&] { store(source->image().texture(), target->image()); };
    // The first turn also compiles, and another program may interrupt any of them, so the least time counts.
    CopyTimes times{std::numeric_limits<double>::infinity(), std::numeric_limits<double>::infinity()};
    const auto pixels = static_cast<double>(layout.size.area());
    for (int turn = 0; turn < 3; ++turn) {
        times.drawn = std::min(times.drawn, seconds_of(draw) / pixels);
        times.computed = std::min(times.computed, seconds_of(compute) / pixels);
    }
    return times_.emplace(times);
}

std::vector<Rgba> Probe::run(const Experiment& experiment) {
    device_.hurries_compiler = true;
    const bool filters = experiment.shading == Experiment::Shading::filter;
    const std::size_t count = std::max<std::size_t>(experiment.under.size(), 1);
    // llvmpipe would compile each program again for a length that is a power of two. A filter would see padding.
    const Extent size{static_cast<int>(filters ? count : count | 3U), 1};
    const Lease target = device_.pool.take(ImageLayout{experiment.format, size});
    device_.state.draw_to(target->image().framebuffer(device_.state));
    const auto [red, green, blue, alpha] = experiment.clear;
    clear_color(device_.state, 0, experiment.format, {red, green, blue, alpha});

    const auto upload = [&](std::vector<Rgba> colors) {
        colors.resize(size.width);
        return GpuImage(device_.state, device_.capabilities, {Format::rgba32f, size}, SampleType::float32,
                        colors.data());
    };
    if (experiment.shading == Experiment::Shading::image_store) {
        target->image().touch();
        store(upload(experiment.under).texture(), target->image());
    } else if (!experiment.under.empty()) {
        ScreenPass& pass = experiment.shading == Experiment::Shading::multiply_add ? multiply_add_ : copy_;
        pass.draw(upload(experiment.under).texture(), Filter::nearest, target->image());
    }
    if (!experiment.over.empty()) {
        copy_.blend(upload(experiment.over).texture(), target->image(), experiment.blend, experiment.blend_constant);
    }

    if (experiment.format == Format::rgba32f && !filters) return first_colors(device_.state, target->image(), count);

    // What matters is the float that a shader reads, which need not be the nearest to the stored fraction.
    const Lease floats = device_.pool.take(ImageLayout{Format::rgba32f, size});
    if (filters) {
        filter_.draw(target->image().texture(), Filter::linear, floats->image(),
                     {Experiment::filter_fraction, 0, 1 / static_cast<float>(size.width), 1});
    } else {
        copy_.draw(target->image().texture(), Filter::nearest, floats->image());
    }
    return first_colors(device_.state, floats->image(), count);
}

const Prices& prices_for(const Capabilities& driver) {
    // Timing the driver would give other prices on each run, and with them other plans and other last bits.
    constexpr std::array software_rasterisers{"llvmpipe", "softpipe", "SWR", "SwiftShader"};
    const auto is_it = [&](const char* name) { return driver.renderer.find(name) != std::string::npos; };
    return std::ranges::any_of(software_rasterisers, is_it) ? software_prices : gpu_prices;
}

ComputeModel compute_model_for(const Capabilities& driver, std::function<CopyTimes()> time_copies) {
    ComputeModel model{.is_available = driver.compute, .time_copies = std::move(time_copies)};
    if (const char* words = std::getenv("WEFT_TILES")) model.force(words);
    return model;
}

}  // namespace weft::opengl
