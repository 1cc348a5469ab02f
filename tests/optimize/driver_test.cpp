// How the optimiser learns a driver's rounding, and what it does when it cannot.
#include <algorithm>
#include <cmath>

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "gl/executor.h"
#include "optimize/driver/storage.h"
#include "optimize/support.h"
#include "support/gl.h"

using namespace weft;
using namespace weft::test;

namespace {

/// A driver with only rgba8 targets, which stores each channel by that function and blends in floats.
std::shared_ptr<DriverModel> driver_that_stores(float (*store)(float), int* experiments = nullptr) {
    const auto probe = [=](const Experiment& experiment) {
        if (experiments) ++*experiments;
        std::vector<Rgba> colors = experiment.under.empty() ? std::vector{experiment.clear} : experiment.under;
        for (Rgba& color : colors) std::ranges::transform(color, color.begin(), store);
        return colors;
    };
    return std::make_shared<DriverModel>(gpu_prices, 32, probe);
}

float to_nearest_byte(float value) { return std::nearbyint(std::clamp(value, 0.0F, 1.0F) * 255) * (1.0F / 255); }

/// AMD's Mesa truncates to a half float first.
float through_half_float(float value) {
    int exponent = 0;
    const float fraction = std::frexp(value, &exponent);
    return to_nearest_byte(std::ldexp(std::trunc(fraction * 2048) / 2048, exponent));
}

std::string scalings(std::initializer_list<double> gains) {
    std::string passes;
    for (const double gain : gains) {
        passes += fmt::format(
            R"({{"fragment": "affine.frag", "inputs": {{"source": "output"}}, "uniforms": {{"gain": {}}}}},)", gain);
    }
    return fmt::format(
        R"("size": [64, 64], "passes": [{{"fragment": "affine.frag", "inputs": {{"source": "a"}}, "uniforms": {{"gain": 0.7}}}}, {}
        {{"fragment": "ramp.frag", "color": "a", "draws": [{{"mesh": "quad"}}]}}], "attachments": {{"a": {{}}}},
        "meshes": {{"quad": {{"shape": "quad"}}}})",
        passes);
}

}  // namespace

TEST_CASE("a driver's rounding is measured, once, and only for a format that is fused") {
    int experiments = 0;
    const auto driver = driver_that_stores(to_nearest_byte, &experiments);
    optimised(R"("passes": [{"fragment": "ramp.frag"}])", {}, {.driver = driver});
    CHECK(experiments == 0);
    CHECK(steps_of(optimised(scalings({0.9, 0.8, 0.7, 9}), {}, {.driver = driver}))
              .ends_with("affine+affine+affine+affine"));
    CHECK(driver->store_rule(Format::rgba8) == StoreRule::nearest);
    CHECK(experiments == 1);
}

TEST_CASE("where no rule matches the driver, each fused store costs a whole step of one budget") {
    const auto driver = driver_that_stores(through_half_float);
    CHECK(!driver->store_rule(Format::rgba8));
    const auto stores_fused = [&](std::initializer_list<double> gains) {
        return occurrences(steps_of(optimised(scalings(gains), {}, {.driver = driver})), "+");
    };
    CHECK(stores_fused({4}) == 0);
    CHECK(stores_fused({1.9}) == 1);
    CHECK(stores_fused({0.999, 0.999, 0.999, 0.999, 0.999}) == 2);
    CHECK(decided(optimised(scalings({4}), {}, {.driver = driver}), "exactly as this driver does"));
}

TEST_CASE("a blend that no rule matches is fused only where its error cannot show") {
    // This driver stores as the model expects, but ignores what is blended.
    const auto steps = [](double gain) {
        const std::string json = after_noise(fmt::format(R"(
            {{"fragment": "affine.frag", "inputs": {{"source": "a"}}, "color": "b", "blend": "alpha"}},
            {{"fragment": "affine.frag", "inputs": {{"source": "b"}}, "uniforms": {{"gain": {}}}}})",
                                                         gain));
        return steps_of(optimised(json, {}, {.driver = driver_that_stores(to_nearest_byte)}));
    };
    CHECK(steps(0.9) == "noise+affine+affine");
    CHECK(steps(4) == "noise+affine affine");
}

TEST_CASE("this driver's common formats and blends follow a rule") {
    require_gl();
    Executor executor;
    const auto driver = executor.driver_model();
    const BlendEquation over{BlendFactor::src_alpha, BlendFactor::one_minus_src_alpha};
    const BlendEquation add{BlendFactor::one, BlendFactor::one};
    for (const Format format : {Format::rgba8, Format::rgba16f}) {
        INFO(info(format).name);
        CHECK(driver->store_rule(format));
        CHECK(driver->blend_rule(format, {add, add}));
    }
    // llvmpipe's source gives its rule for products. An H200 follows none of the rules there.
    const BlendMode alpha{over, {BlendFactor::one, BlendFactor::one_minus_src_alpha}};
    if (executor.renderer_name().starts_with("llvmpipe"))
        CHECK(driver->blend_rule(Format::rgba8, alpha) == BlendRule::byte_products);
}

TEST_CASE("with four guard bits, integers change at the values, and read back as the floats, that an H100 gives") {
    const auto stored = [](double value, Format format) {
        return stored_value(value, {format, StoreRule::four_guard_bits}, 0);
    };
    for (const auto& [least, level] : {std::pair{9, 1}, {57, 4}, {2032, 127}, {2049, 128}, {4088, 255}}) {
        CHECK(stored(least / 4096.0, Format::rgba8) == static_cast<float>(level / 255.0));
        CHECK(stored((least - 0.01) / 4096, Format::rgba8) == static_cast<float>((level - 1) / 255.0));
    }
    CHECK(stored(1, Format::rgba8) == 1);
    CHECK(stored(524289 / 1048576.0, Format::rgba16) == static_cast<float>(32768 / 65535.0));
    CHECK(stored(524288.9 / 1048576, Format::rgba16) == static_cast<float>(32767 / 65535.0));
}
