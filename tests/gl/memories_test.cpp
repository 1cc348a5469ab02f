#include <doctest/doctest.h>

#include "gl/context/object.h"
#include "gl/sketch.h"

namespace weft::test {
namespace {

/// Adds the frame's first number to a Memory that starts at 100.
std::shared_ptr<const Plan> counter() {
    Sketch sketch;
    const auto after = sketch.draw({"texture(a, uv) + k", {sketch.remembered("count", 100)}, live(0)});
    sketch.plan.memories[0].after = after;
    return sketch.finish(after);
}

/// Leaves a ramp, u, in each channel of a Memory or in its depth.
std::shared_ptr<const Plan> leave_ramp(const ImageLayout& layout) {
    Sketch sketch{layout};
    sketch.remembered("kept");
    const auto ramp = sketch.draw({"vec4(floor(uv.x * 2.0)); gl_FragDepth = color.r"});
    sketch.plan.memories[0].after = ramp;
    return sketch.finish(layout.samples > 1 ? sketch.resolve(ramp) : ramp);
}

std::shared_ptr<const Plan> show_kept(const ImageLayout& layout) {
    Sketch sketch{layout};
    const auto kept = sketch.remembered("kept", 0.5);
    return sketch.finish(layout.samples > 1 ? sketch.resolve(kept) : kept);
}

float red(const Image& image, int x = 0) { return image.pixel(x, 0)[0]; }

}  // namespace

TEST_CASE("a Memory outlives its plans, and holds still while none mentions it") {
    Bench bench;
    CHECK(red(bench.render(counter(), {1})) == 101);
    CHECK(red(bench.render(counter(), {1})) == 102);
    Sketch other;
    const auto unrelated = other.finish(other.clear({7, 7, 7, 7}));
    for (int frame = 0; frame < 20; ++frame) bench.render(unrelated);
    CHECK(red(bench.render(counter(), {1})) == 103);
    bench.executor.forget();
    CHECK(red(bench.render(counter(), {1})) == 101);
}

TEST_CASE("a Memory's textures are swapped, so a long run makes no objects") {
    Bench bench;
    const auto plan = counter();
    const auto prepared = bench.executor.prepare(plan);
    for (int frame = 0; frame < 2; ++frame) bench.run(prepared, {1});
    const std::size_t objects = opengl::living_objects();
    for (int frame = 0; frame < 48; ++frame) bench.run(prepared, {1});
    CHECK(red(bench.executor.read(plan->result)) == 150);
    CHECK(opengl::living_objects() == objects);
}

TEST_CASE("a paused frame is drawn again from the Memories that it started with") {
    Bench bench;
    const auto frame = [&](bool again, double step) {
        bench.options = {.rewindable = true, .again = again};
        return red(bench.render(counter(), {step}));
    };
    CHECK(frame(false, 1) == 101);
    CHECK(frame(true, 2) == 102);
    CHECK(frame(false, 1) == 103);
    CHECK(frame(true, 10) == 112);
    CHECK(frame(true, 20) == 122);
    CHECK(frame(false, 1) == 123);
}

TEST_CASE("a Memory is rescaled linearly, whatever its formats and samples") {
    const std::pair<Format, Format> changes[] = {{Format::rgba16f, Format::rgba16f},
                                                 {Format::rgba8, Format::r32f},
                                                 {Format::depth32f, Format::depth32f},
                                                 {Format::depth24_stencil8, Format::depth24_stencil8},
                                                 {Format::depth24, Format::depth32f}};
    Bench bench;
    for (const auto& change : changes) {
        for (const auto& samples : {std::pair{1, 1}, {4, 4}, {1, 4}}) {
            INFO(info(change.first).name, " to ", info(change.second).name, ", samples ", samples.first,
                 samples.second);
            bench.render(leave_ramp({change.first, {2, 1}, samples.first}));
            const Image image = bench.render(show_kept({change.second, {4, 2}, samples.second}));
            const float expected[] = {0, 0.25, 0.75, 1};
            for (int x = 0; x < 4; ++x) CHECK(std::abs(red(image, x) - expected[x]) < 0.005);
        }
    }
}

TEST_CASE("a Memory starts afresh when it changes between colour and depth") {
    Bench bench;
    bench.render(leave_ramp({Format::rgba8, {2, 1}}));
    CHECK(red(bench.render(show_kept({Format::depth32f, {2, 1}}))) == 0.5);
}

TEST_CASE("a rescaled Memory keeps its stencil") {
    Bench bench;
    Sketch small{{Format::depth24_stencil8, {2, 2}}};
    small.remembered("kept");
    const auto marked = small.plan.memories[0].after = small.clear({1}, 5);
    bench.render(small.finish(marked));

    Sketch large{{Format::depth24_stencil8, {4, 4}}};
    const auto kept = large.remembered("kept");
    const auto result = large.draw({.color = "vec4(0.0); gl_FragDepth = 0.25", .over = kept});
    const StencilState where_marked{{.test = Compare::equal}, {5}};
    large.last_render().state.stencil = {where_marked, where_marked};
    large.plan.memories[0].after = result;
    CHECK(distance(bench.render(large.finish(result)), {0.25, 0.25, 0.25, 1}) < 1e-6);
}

}  // namespace weft::test
