// Full-screen steps that run as compute shaders.
#include <algorithm>
#include <cmath>

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "gl/executor.h"
#include "optimize/driver/experiments.h"
#include "optimize/support.h"
#include "support/forced_tiles.h"
#include "support/gl.h"
#include "support/pixels.h"

using namespace weft;
using namespace weft::test;

namespace {

constexpr auto blur_across = R"({"fragment": "gauss.frag", "inputs": {"source": "a"}, "color": "b"})";
constexpr auto blur_down = R"({"fragment": "gauss.frag", "inputs": {"source": "b"}, "uniforms": {"axis": [0, 1]}})";

std::string large(std::string json) { return json.replace(json.find("[61, 37]"), 8, "[800, 500]"); }

std::string two_blurs(std::string_view format = "rgba8") {
    return after_noise(fmt::format("{}, {}", blur_across, blur_down), format);
}

OptimizerOptions with_compute(ComputeModel compute, DriverProbe probe = {}) {
    return {.driver = std::make_shared<DriverModel>(software_prices, 32, std::move(probe), std::move(compute))};
}

OptimizerOptions forcing(std::string_view words) {
    ComputeModel compute;
    compute.force(words);
    return with_compute(compute);
}

std::ptrdiff_t dispatches_in(const Plan& plan) {
    return std::ranges::count_if(plan.steps,
                                 [](const Step& step) { return std::holds_alternative<Dispatch>(step.work); });
}

const std::string& last_glsl(const Plan& plan) { return glsl_of(*calls_of(plan.steps.back()).at(0)); }

}  // namespace

TEST_CASE("a long blur reads each texel once") {
    const Plan plan = optimised(large(after_noise(
        R"({"fragment": "gauss.frag", "inputs": {"source": {"from": "a", "wrap": "mirror"}}, "uniforms": {"sigma": 4}},
           {"fragment": "add.frag", "inputs": {"base": "output", "extra": "a"}})")));
    CHECK(decided(plan, "tile applied: each invocation walks along rows"));
    // The second read is that of the sum.
    CHECK(occurrences(last_glsl(plan), "texture(") <= 2 * occurrences(last_glsl(plan), "imageStore("));
}

TEST_CASE("a blur across joins a blur down, but not a second blur across") {
    CHECK(steps_of(optimised(large(two_blurs()))).ends_with("gauss+gauss"));
    const auto again = R"({"fragment": "gauss.frag", "inputs": {"source": "b"}})";
    CHECK(steps_of(optimised(after_noise(fmt::format("{}, {}", blur_across, again)), {}, forcing("1x1"))) ==
          "noise+gauss gauss");
}

TEST_CASE("a tiled box filter gives the mean of the texels around each pixel, up to the edges") {
    constexpr Extent size{70, 150};
    const auto level = [](int x, int y) { return static_cast<float>((x * 37 + y * y * 11) % 101) / 100; };
    const auto photo = std::make_shared<Image>(make_image(size, [&](int x, int y) {
        return Color{level(x, y), 0, 0, 1};
    }));
    const Files files{{"box.frag", shader(R"(color = vec4(0);
        for (int i = -1; i <= 2; ++i) color += 0.25 * texture(source, v_texcoord + float(i) * axis / u_resolution);)",
                                          "uniform vec2 axis;")}};
    const GraphFolder folder(R"("textures": {"photo": {"wrap": "repeat"}},
        "attachments": {"a": {"format": "rgba32f"}, "output": {"format": "rgba32f"}},
        "passes": [{"fragment": "box.frag", "inputs": {"source": "photo"}, "uniforms": {"axis": [1, 0]}, "color": "a"},
                   {"fragment": "box.frag", "inputs": {"source": "a"}, "uniforms": {"axis": [0, 1]}}])",
                             files);
    const auto mean = [&](int x, int y) {
        float sum = 0;
        for (int i = 0; i < 16; ++i)
            sum += level((x + i % 4 - 1 + size.width) % size.width, std::clamp(y + i / 4 - 1, 0, size.height - 1));
        return Color{sum / 16, 0, 0, 1};
    };
    for (const std::string words : {"raster 1x1", "raster 4x2 eager", "compute 3x1 rows", "compute 1x3 rows eager"}) {
        INFO(words);
        const ForcedTiles forced(words);
        Renderer renderer = open_renderer(folder.graph(), {.inputs = {{"photo", photo}}});
        check_pixels(draw(renderer), mean, 1e-6);
        REQUIRE(renderer.plan().steps.size() == 1);
        CHECK(renderer.plan().steps[0].kind == PlanSummary::Step::Kind::compute);
    }
}

TEST_CASE("filtered reads of floats become weights on shared texels") {
    const Files files{{"tent.frag", shader(R"(color = vec4(0);
        for (int i = 0; i < 9; ++i)
            color += texture(source, v_texcoord + vec2(i % 3 - 1, i / 3 - 1) / vec2(textureSize(source, 0))) / 9.0;)")}};
    const auto graph = [](std::string_view format) {
        return fmt::format(R"("size": [800, 500], "attachments": {{"a": {{"format": "{}", "scale": 0.5}}}},
            "passes": [{{"fragment": "noise.frag", "color": "a"}}, {{"fragment": "tent.frag", "inputs": {{"source": "a"}}}}])",
                           format);
    };
    const Plan plan = optimised(graph("rgba16f"), files);
    REQUIRE(std::holds_alternative<Dispatch>(plan.steps.back().work));
    for (const SamplerBinding& sampler : calls_of(plan.steps.back()).at(0)->samplers)
        CHECK(sampler.sampling.filter == Filter::nearest);
    CHECK(occurrences(last_glsl(plan), "texture(") <= occurrences(last_glsl(plan), "imageStore("));
    CHECK(share_changed(graph("rgba16f"), files, 1.01 / 255) == 0);
}

TEST_CASE("an enlargement that sharpens may be off by as much in black as in white, unless a curve follows") {
    const auto files = [](std::string_view shown) {
        return Files{{"sharpen.frag", shader(R"(vec4 a = texture(source, v_texcoord), b = texture(soft, v_texcoord);
                                                color = vec4(clamp(1.8 * a.r - 0.8 * b.r, b.g, b.b), a.gba);)",
                                             "uniform sampler2D soft;")},
                     {"show.frag", shader(fmt::format("vec4 c = texture(source, v_texcoord); color = {};", shown))}};
    };
    const std::string json = R"("size": [1280, 720], "attachments": {"a": {"format": "rgba16f", "scale": 0.5},
        "b": {"format": "rgba16f", "scale": 0.5}, "c": {"format": "rgba16f"}},
        "passes": [{"fragment": "noise.frag", "color": "a"},
                   {"fragment": "gauss.frag", "inputs": {"source": "a"}, "color": "b"},
                   {"fragment": "sharpen.frag", "inputs": {"source": "a", "soft": "b"}, "color": "c"},
                   {"fragment": "show.frag", "inputs": {"source": "c"}}])";
    CHECK(std::holds_alternative<Dispatch>(optimised(json, files("c")).steps.back().work));
    CHECK(share_changed(json, files("c"), 1.01 / 255) == 0);
    CHECK(decided(optimised(json, files("sqrt(abs(c))")), "a last-bit difference in 'c' could show"));
}

TEST_CASE("a blur of stars of any brightness spills as much into the next row as the driver's filter does") {
    constexpr Extent size{1280, 720};
    const auto stars = std::make_shared<Image>(make_image(size, [](int x, int y) {
        const float level = (x * 7 + y * 31) % 97 == 0 ? 10000 : 0.02F;
        return Color{level, level, level, 1};
    }));
    const Files files{{"blur.frag", shader(R"(color = vec4(0);
        for (int x = -2; x < 2; ++x) color += 0.25 * texture(source, v_texcoord + vec2(float(x) + 0.5, 0) / u_resolution);)")}};
    const std::string json =
        R"("linear": false, "textures": {"stars": {}}, "attachments": {"output": {"format": "rgba8"}},
        "passes": [{"fragment": "blur.frag", "inputs": {"source": "stars"}}])";
    CHECK(share_changed(json, files, 2.01 / 255, 0, {.inputs = {{"stars", stars}}}) == 0);
}

TEST_CASE("a tile enlarges bytes to the very bits that the driver's filter gives") {
    const Files files{
        {"test.frag",
         shader("color = texture(source, v_texcoord + shift / vec2(textureSize(source, 0)));", "uniform vec2 shift;")}};
    for (const int factor : {2, 3, 4}) {
        const std::string json = fmt::format(R"("size": [960, 540],
            "attachments": {{"a": {{"size": [{}, {}]}}, "output": {{"format": "rgba32f"}}}},
            "passes": [{{"fragment": "noise.frag", "color": "a"}},
                       {{"fragment": "test.frag", "inputs": {{"source": "a"}}, "uniforms": {{"shift": [0.25, -2]}}}}])",
                                             960 / factor, 540 / factor);
        for (const std::string words : {"raster 1x1", "raster 2x1 rows eager"}) {
            INFO(factor, " ", words);
            const ForcedTiles forced(words);
            CHECK(std::holds_alternative<Dispatch>(optimised(json, files, forcing(words)).steps.back().work));
            CHECK(share_changed(json, files) == 0);
        }
    }
}

TEST_CASE("a step that enlarges bytes is tiled in a long job, unless the driver's filter is another") {
    const std::string json = R"("size": [960, 540], "attachments": {"a": {"scale": 0.25}}, "passes": [
        {"fragment": "noise.frag", "color": "a"}, {"fragment": "std/copy.frag", "inputs": {"source": "a"}}])";
    const Plan plan = optimised(json);
    REQUIRE(dispatches_in(plan) == 1);
    CHECK(occurrences(last_glsl(plan), "texture(") * 4 <= occurrences(last_glsl(plan), "imageStore("));
    CHECK(dispatches_in(optimised(json, {}, {.one_frame = true})) == 0);
    CHECK(dispatches_in(optimised(json, {}, {.is_edited = true})) == 0);
    const auto filters_in_floats = [](const Experiment& experiment) {
        return experiment.shading == Experiment::Shading::filter ? predict(experiment, FilterRule::floats)
                                                                 : experiment.under;
    };
    CHECK(dispatches_in(optimised(json, {}, with_compute({}, filters_in_floats))) == 0);
}

TEST_CASE("an upscaler that spreads a texel's channels over four pixels reads that texel once") {
    const auto level = [](int x, int y, int channel) {
        return static_cast<float>((x * 37 + y * 11 + channel * 53) % 256) / 255;
    };
    const auto photo = std::make_shared<Image>(make_image({35, 20}, [&](int x, int y) {
        return Color{level(x, y, 0), level(x, y, 1), level(x, y, 2), level(x, y, 3)};
    }));
    const Files files{
        {"spread.frag", shader(R"(vec2 size = vec2(textureSize(source, 0)), within = fract(v_texcoord * size);
        ivec2 part = ivec2(2.0 * within);
        color = vec4(texture(source, v_texcoord + (vec2(1.5, 0.5) - within) / size)[2 * part.y + part.x]);)")}};
    const std::string json =
        R"("size": [70, 40], "textures": {"photo": {"data": true}}, "attachments": {"a": {"size": [35, 20]}},
        "passes": [{"fragment": "std/invert.frag", "inputs": {"source": "photo"}, "color": "a"},
                   {"fragment": "spread.frag", "inputs": {"source": "a"}}])";
    const GraphFolder folder(json, files);
    const auto spread = [&](int x, int y) {
        const int channel = 2 * (y % 2) + x % 2;
        const float given = level(std::min(x / 2 + 1, 34), y / 2, channel);
        const float value = channel == 3 ? given : 1 - given;
        return Color{value, value, value, value};
    };
    for (const std::string words : {"raster 1x1", "raster 4x2 rows eager"}) {
        INFO(words);
        const ForcedTiles forced(words);
        Renderer renderer = open_renderer(folder.graph(), {.inputs = {{"photo", photo}}});
        check_pixels(draw(renderer), spread, 1e-6);
        // The smaller pass can join only if the read is known as a tap.
        CHECK(renderer.plan().steps.size() == 1);
    }
}

TEST_CASE("the tiles of a long job's small steps leave a lone photo's tiles as they are") {
    std::string passes = R"({"fragment": "noise.frag", "color": "a"},
        {"fragment": "gauss.frag", "inputs": {"source": "a"}, "color": "b"})";
    for (int i = 0; i < 20; ++i) {
        passes += fmt::format(R"(, {{"fragment": "taps{}.frag", "inputs": {{"source": "{}"}}, "color": "output"}})", i,
                              i == 0 ? "b" : "output");
    }
    Files files;
    for (int i = 0; i < 20; ++i) {
        // Each has a swizzle of its own, so that no two share a program.
        const std::string at = fmt::format(
            "vec4 at(float x) {{ return texture(source, v_texcoord + vec2(x, 0) / u_resolution).{}{}{}a; }}",
            "rgb"[i % 3], "rgb"[i / 3 % 3], "rgb"[i / 9]);
        files[fmt::format("taps{}.frag", i)] =
            shader("color = max(max(max(at(-2.0), at(-1.0)), max(at(0.0), at(1.0))), at(2.0));", at);
    }
    const std::string json = fmt::format(R"("size": [400, 300],
        "attachments": {{"a": {{"size": [900, 500]}}, "b": {{"size": [900, 500]}}}}, "passes": [{}])",
                                         passes);
    CHECK(dispatches_in(optimised(json, files, {.one_frame = true})) == 1);
    const Plan plan = optimised(json, files);
    CHECK(dispatches_in(plan) > 16);
    CHECK(steps_of(plan).starts_with("noise+gauss "));
}

TEST_CASE("a filter that weighs its taps by their difference from the centre is known not to divide by 0") {
    const Files files{{"test.frag", shader(R"(vec3 centre = texture(source, v_texcoord).rgb;
        vec4 sum = vec4(0);
        for (int i = -2; i <= 2; ++i) {
            vec3 c = texture(source, v_texcoord + vec2(i, 0) / u_resolution).rgb;
            sum += vec4(c, 1) * exp(-40.0 * dot(c - centre, c - centre));
        }
        color = sum / sum.a;)")}};
    CHECK(!decided(optimised(large(one_reader()), files), "may be undefined"));
    CHECK(share_changed(large(one_reader()), files, 1.01 / 255) == 0);
}

TEST_CASE("steps stay drawn without compute shaders, at small sizes, with sRGB targets, and if tiles are left out") {
    CHECK(dispatches_in(optimised(large(two_blurs()))) == 1);
    CHECK(dispatches_in(optimised(large(two_blurs()), {}, with_compute({.is_available = false}))) == 0);
    CHECK(dispatches_in(optimised(two_blurs())) == 0);
    CHECK(dispatches_in(drawn(large(two_blurs()))) == 0);
    const std::string to_srgb = R"("size": [800, 500], "attachments": {"a": {}, "output": {"format": "srgb8_alpha8"}},
        "passes": [{"fragment": "noise.frag", "color": "a"}, {"fragment": "gauss.frag", "inputs": {"source": "a"}}])";
    CHECK(!std::holds_alternative<Dispatch>(optimised(to_srgb, {}, forcing("compute 1x1")).steps.back().work));
}

TEST_CASE("the driver's times decide whether a shader with no neighbours is drawn, and are not taken for one frame") {
    int timings = 0;
    const auto dispatches = [&](CopyTimes times, bool one_frame) {
        OptimizerOptions options = with_compute({.time_copies = [&] { return ++timings, times; }});
        options.one_frame = one_frame;
        options.is_edited = true;  // Otherwise the step would be interleaved.
        return dispatches_in(optimised(R"("size": [800, 500], "passes": [{"fragment": "noise.frag"}])", {}, options));
    };
    CHECK(dispatches({.drawn = 80e-12, .computed = 4e-12}, true) == 0);
    CHECK(timings == 0);
    CHECK(dispatches({.drawn = 80e-12, .computed = 4e-12}, false) == 1);
    CHECK(dispatches({.drawn = 20e-12, .computed = 18e-12}, false) == 0);
    // A processor can be interrupted while it draws.
    CHECK(dispatches({.drawn = 30e-9, .computed = 4e-9}, false) == 0);
}

TEST_CASE("the driver's times change no tiled shader") {
    const auto glsl = [](CopyTimes times) {
        return std::string(
            last_glsl(optimised(large(two_blurs()), {}, with_compute({.time_copies = [=] { return times; }}))));
    };
    CHECK(glsl({.drawn = 80e-12, .computed = 4e-12}) == glsl({.drawn = 1e-9, .computed = 9e-9}));
}

TEST_CASE("an author's text runs as a compute shader unless it needs the rasteriser") {
    const auto computes = [](std::string_view body, std::string_view declarations = "") {
        const Files files{{"test.frag", shader(body, declarations)}};
        const ForcedTiles forced("compute");
        CHECK(share_changed(one_reader(), files) == 0);
        const Plan plan = optimised(one_reader(), files, forcing("compute"));
        return std::holds_alternative<Dispatch>(plan.steps.back().work);
    };
    const std::string hash = "color = fract(sin(texture(source, v_texcoord + 1.0 / u_resolution) * 91.7) * 43758.5);";
    CHECK(computes(hash));
    CHECK(computes(hash + "swap(color.r, color.g);", "void swap(inout float a, out float b) { b = a; a = 0.5; }"));
    CHECK(!computes(hash + "color.r = fract(sin(v_texcoord.x) * 43758.5);"));
    CHECK(!computes(hash + "color.r = dFdx(color.g);"));
    CHECK(!computes(hash + "if (never) color.r = dFdx(color.g);", "uniform bool never = false;"));
    CHECK(!computes(hash + "if (color.r > 0.5) discard;"));
}

TEST_CASE("where an image store rounds otherwise than drawing, the shader rounds first") {
    const auto driver = [](float (*store_in_image)(float)) {
        return [=](const Experiment& experiment) {
            std::vector<Rgba> colors = experiment.under;
            for (Rgba& color : colors) {
                for (float& x : color) {
                    const float level = std::fmin(std::fmax(x, 0.0F), 1.0F) * 255;
                    const bool is_image = experiment.shading == Experiment::Shading::image_store;
                    x = (is_image ? store_in_image(level) : std::nearbyint(level)) * (1.0F / 255);
                }
            }
            return colors;
        };
    };
    const auto plan_for = [&](float (*store_in_image)(float)) {
        const auto json = R"("size": [64, 64], "passes": [{"fragment": "noise.frag"}])";
        return optimised(json, {}, with_compute({.forced_compute = true}, driver(store_in_image)));
    };
    CHECK(occurrences(last_glsl(plan_for([](float x) { return std::nearbyint(x); })), "roundEven") == 0);
    CHECK(occurrences(last_glsl(plan_for([](float x) { return std::floor(x + 0.4F); })), "roundEven") == 4);
    CHECK(dispatches_in(plan_for([](float x) { return std::max(std::ceil(x - 1.5F), 0.0F); })) == 0);
}

TEST_CASE("a compute shader stores what is not finite as drawing does") {
    const Files files{{"test.frag", shader("color = (texture(source, v_texcoord) - 0.5) / zero * vec4(1, zero, 1, 1);",
                                           "uniform float zero = 0.0;")}};
    const ForcedTiles forced("compute");
    CHECK(dispatches_in(optimised(one_reader(), files, forcing("compute"))) > 0);
    CHECK(share_changed(one_reader(), files) == 0);
}

TEST_CASE("a compute shader treats a float that is too small to be normal as drawing does") {
    const Files files{{"test.frag", shader("float x = texture(source, v_texcoord).r * tiny; color = vec4(x * x > 0.0);",
                                           "uniform float tiny = 1e-20;")}};
    CHECK(dispatches_in(optimised(one_reader(), files, forcing("compute"))) > 0);
    const ForcedTiles forced("compute");
    CHECK(share_changed(one_reader(), files) == 0);
}

TEST_CASE("this driver's image stores can match its drawing, and its copies can be timed") {
    require_gl();
    Executor executor;
    const auto driver = executor.driver_model();
    if (!driver->compute().is_available) return;
    for (const Format format : {Format::rgba8, Format::rgba16f}) CHECK(driver->image_store(format));
    CHECK(!driver->image_store(Format::srgb8_alpha8));
    const CopyTimes times = driver->compute().time_copies();
    CHECK((times.drawn > 0 && std::isfinite(times.drawn) && times.computed > 0 && std::isfinite(times.computed)));
}

TEST_CASE("idle branches are dropped from a verbatim kernel only if the driver is seen not to merge products") {
    const Files files{{"test.frag", shader(R"(vec4 c = texture(source, v_texcoord) * gain;
        if (more) c = sqrt(sin(c) + cos(c.gbar));
        color = floor(c + gain);)",
                                           "uniform bool more; uniform float gain = 0.7;")}};
    const auto plan_for = [&](bool merges) {
        const auto probe = [=](const Experiment& experiment) {
            if (experiment.shading != Experiment::Shading::multiply_add) return experiment.under;
            const auto [a, b, c, unused] = experiment.under.at(0);
            const volatile float product = a * b;
            return std::vector{Rgba{merges ? std::fma(a, b, c) : product + c}};
        };
        return optimised(one_reader(R"("more": false)"), files, with_compute({}, probe));
    };
    CHECK(decided(plan_for(false), "it keeps its uniforms: a last-bit difference could tip its `floor`"));
    CHECK(decided(plan_for(true), "without its idle branches"));
}

TEST_CASE("a word that WEFT_TILES does not know is an error") {
    CHECK_THROWS_WITH(forcing("2x2 sideways"), doctest::Contains("sideways"));
    CHECK_THROWS(forcing("9x9"));
}
