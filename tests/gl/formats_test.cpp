#include <cmath>
#include <cstring>

#include <doctest/doctest.h>

#include "assets/color/space.h"
#include "assets/image/pixels.h"
#include "gl/resources/gpu_resource.h"
#include "gl/sketch.h"
#include "support/gl.h"
#include "support/pixels.h"

namespace weft::test {
namespace {

float decoded(float value) { return value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F); }

/// Each value of the type's top byte, in all four channels.
std::shared_ptr<const Image> every_level(SampleType type) {
    Image image = blank_image({256, 1}, type);
    for (std::size_t i = 0; i < image.pixels.size(); ++i) image.pixels[i] = std::byte(i / (4 * sample_bytes(type)));
    return std::make_shared<const Image>(std::move(image));
}

/// Presents to an 8-bit texture, which another executor makes and reads.
Image presented(Bench& bench, Extent size, const ColorDescription& color = {}) {
    using namespace opengl;
    Bench owner;
    Sketch sketch{{Format::rgba8, size}};
    const auto plan = sketch.finish(sketch.clear({}));
    owner.render(plan);
    StateCache state;
    const Framebuffer framebuffer =
        make_framebuffer(state, std::array{Attached{{owner.executor.texture_of(plan->result)}}});
    bench.executor.present({framebuffer.name(), size}, color);
    return owner.executor.read(plan->result);
}

}  // namespace

TEST_CASE("each format is cleared, drawn to, resolved and read back at its own precision") {
    Bench bench;
    for (const FormatInfo& format : all_formats()) {
        if (is_integer(format.format)) continue;  // Integers have tests of their own, in tests/format.
        INFO(format.name);
        const int channels = channel_count(format.format);
        const float third = 1.0F / 3;
        const bool srgb = format.encoding == Encoding::srgb;
        Rgba expected{0.25, 0.5, channels > 2 ? 0.75F : 0, channels > 3 ? third : 1};
        if (channels == 1) expected = {0.25, 0.25, 0.25, 1};
        if (srgb) expected = {0.5371, 0.7354, 0.8808, third};
        const int precision = format.format == Format::rgba16f ? 11 : std::min(format.bits[0], 22);

        for (const int samples : {1, 3}) {
            Sketch sketch{{format.format, {3, 3}, samples}};
            for (const auto version : {sketch.clear({0.25, 0.5, 0.75, third}),
                                       sketch.draw({"vec4(0.25, 0.5, 0.75, 1.0 / 3.0); gl_FragDepth = 0.25"})}) {
                const Image image = bench.render(sketch.finish(samples > 1 ? sketch.resolve(version) : version));
                CHECK(distance(image, expected) <= std::ldexp(1.01F, -precision));
                CHECK(image.grey == (channels == 1));
            }
        }
    }
}

TEST_CASE("hurrying the compiler changes no bit, in any format") {
    Bench calm;
    Bench hurried;
    hurried.options.hurries_compiler = true;
    for (const FormatInfo& format : all_formats()) {
        if (is_integer(format.format) || is_depth(format.format)) continue;
        INFO(format.name);
        // llvmpipe's other form of a shader is for tiles of 64 pixels that are wholly covered.
        Sketch sketch{{format.format, {150, 140}}};
        const auto under = sketch.draw({"1.5 * sin(gl_FragCoord.xyxy * vec4(0.37, 0.11, 0.05, 0.93) + uv.yxxy)"});
        for (const auto version : {under, sketch.draw({.color = "vec4(0.3 * uv, 0.1, 0.2)", .over = under})}) {
            const auto plan = sketch.finish(version);
            CHECK(hurried.render(plan).pixels == calm.render(plan).pixels);
        }
    }
}

TEST_CASE("samples are averaged as light") {
    Bench bench;
    Sketch sketch{{Format::srgb8_alpha8, {2, 2}, 4}};
    const auto black = sketch.clear({0, 0, 0, 1});
    const auto half_covered = sketch.draw({.color = "vec4(1.0); gl_SampleMask[0] = 3", .over = black});
    CHECK(distance(bench.render(sketch.finish(sketch.resolve(half_covered))), {0.7354, 0.7354, 0.7354, 1}) < 0.006);
}

TEST_CASE("sRGB textures are decoded, at 8 and at 16 bits, and their alpha is not") {
    Bench bench;
    for (const SampleType type : {SampleType::uint8, SampleType::uint16}) {
        bench.textures[{}].image = every_level(type);
        Sketch sketch{{texture_format(type, true), {256, 1}}};
        const auto source = sketch.supplied();
        sketch.layout.format = Format::rgba32f;
        const Image image = bench.render(sketch.finish(sketch.draw({"texture(a, uv)", {source}})));
        for (int x = 0; x < 256; ++x) {
            CHECK(std::abs(image.pixel(x, 0)[1] - decoded(x / 255.0F)) < 1.0 / 255);
            CHECK(std::abs(image.pixel(x, 0)[3] - x / 255.0F) < 0.001);
        }
    }
}

TEST_CASE("an sRGB image keeps its bytes through a copy, and when it is presented") {
    Bench bench;
    const auto levels = bench.textures[{}].image = every_level(SampleType::uint8);
    Sketch sketch{{Format::srgb8_alpha8, {256, 1}}};
    const auto source = sketch.supplied();
    const auto copy = sketch.clear({});
    sketch.last_render().colors[0] = {.over = source, .result = copy};
    sketch.plan.linear = true;

    const Image image = bench.render(sketch.finish(copy));
    CHECK(image.pixels == levels->pixels);
    CHECK_FALSE(image.linear);
    CHECK(presented(bench, {256, 1}).pixels == levels->pixels);
}

TEST_CASE("presenting gives the bytes that saving does") {
    Bench bench;
    for (const Format format : {Format::rgba8, Format::r8, Format::rgba16, Format::rgba16f, Format::rgba32f}) {
        for (const bool linear : {false, true}) {
            INFO(info(format).name, linear ? ", linear" : "");
            Sketch sketch{{format, {97, 5}}};
            sketch.plan.linear = linear;
            const Image image = bench.render(sketch.finish(sketch.draw({"vec4(uv * 1.21 - 0.1, uv.x * uv.y, uv.y)"})));
            CHECK(image.linear == linear);
            CHECK(presented(bench, image.size).pixels == convert_image(image, SampleType::uint8).pixels);
        }
    }
}

TEST_CASE("presenting converts any colour space to sRGB, as the converter does") {
    Bench bench;
    for (const Cicp codes : {Cicp{12, 13}, Cicp{9, 4}, Cicp{9, 16}, Cicp{9, 18}}) {
        for (const bool linear : {false, true}) {
            INFO(codes.primaries, " ", codes.transfer, ", linear: ", linear);
            Sketch sketch{{Format::rgba16f, {97, 31}}};
            sketch.plan.linear = linear;
            Image image = bench.render(sketch.finish(sketch.draw({"vec4(uv, uv.x * uv.y, 1.0)"})));
            image.color.space = space_from_cicp(codes);
            CHECK(share_differing(presented(bench, image.size, image.color), to_display(image), 3.01 / 255) < 0.01);
        }
    }
}

TEST_CASE("mipmaps are made again when their image changes") {
    Bench bench;
    for (const Format format : {Format::rgba32f, Format::depth24_stencil8}) {
        Sketch sketch{{format, {4, 4}}};
        // The mean of the colours is k / 2. Depths, which are not averaged, are all that.
        const auto image = sketch.draw({.color = "vec4(uv.x * k); gl_FragDepth = k / 2.0", .k = live(0)});
        sketch.layout.format = Format::rgba32f;
        const auto mean =
            sketch.draw({.color = "textureLod(a, uv, 2.0).rrrr", .inputs = {image}, .filter = Filter::mipmap});
        const auto plan = bench.executor.prepare(sketch.finish(mean));
        for (const float k : {1.0F, 0.5F}) {
            bench.run(plan, {k});
            CHECK(distance(bench.executor.read(mean), {k / 2, k / 2, k / 2, k / 2}) < 1e-5);
        }
    }
}

TEST_CASE("the driver's model says how it rounds to half floats") {
    Bench bench;
    Sketch sketch{{Format::rgba16f, {1, 1}}};
    const Image image = bench.render(sketch.finish(sketch.draw({.color = "vec4(k)", .k = {2 - 1.0 / 8192}})));
    const StoreRule seen = image.pixel(0, 0)[0] == 2 ? StoreRule::nearest : StoreRule::toward_zero;
    CHECK(bench.executor.driver_model()->store_rule(Format::rgba16f) == seen);
    CHECK(bench.executor.driver_model()->samplers() >= 16);
}

}  // namespace weft::test
