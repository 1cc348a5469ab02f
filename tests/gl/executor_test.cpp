#include <thread>

#include <doctest/doctest.h>

#include "gl/context/capabilities.h"
#include "gl/context/object.h"
#include "gl/sketch.h"
#include "support/gl.h"

namespace weft::test {
namespace {

template <class Work>
Diagnostic failure_of(Work work) {
    const Status status = guarded([&](Diagnostics&) { work(); });
    return status.diagnostics.empty() ? Diagnostic{} : status.diagnostics.front();
}

bool says(const Diagnostic& diagnostic, std::string_view words) {
    return diagnostic.message.find(words) != std::string::npos;
}

/// A step whose fragment shader has been tampered with, as glslang lets nothing so wrong through.
template <class Change>
std::shared_ptr<const Plan> plan_with_shader(Change change) {
    Sketch sketch;
    const auto result = sketch.draw({"vec4(1.0)"});
    auto& fragment = sketch.last_render().calls[0].program.back();
    Shader changed = *fragment;
    change(changed);
    fragment = std::make_shared<const Shader>(std::move(changed));
    return sketch.finish(result);
}

std::shared_ptr<const Plan> plan_with_text(const std::string& text) {
    return plan_with_shader(
        [&](Shader& shader) { shader.glsl = MappedText(std::make_shared<SourceFile>("odd.frag", text)); });
}

std::shared_ptr<const Plan> plan_of_width(int width) {
    Sketch sketch{{Format::rgba8, {width, 2}}};
    return sketch.finish(sketch.draw({"texture(a, uv)", {sketch.clear({1, 0, 0, 1})}}));
}

}  // namespace

TEST_CASE("each thread needs a context, and can have its own") {
    require_gl();
    const auto plan = plan_of_width(2);
    std::thread([&] {
        CHECK(failure_of([] { const Executor executor; }).code == "no-opengl");
        const Result<HeadlessContext> context = HeadlessContext::create();
        CHECK(distance(Bench().render(plan), {1, 0, 0, 1}) == 0);
    }).join();
    CHECK(distance(Bench().render(plan), {1, 0, 0, 1}) == 0);
}

TEST_CASE("what the driver refuses is blamed on its line or its pass") {
    Bench bench;
    const auto failure = [&](const std::shared_ptr<const Plan>& plan) {
        return failure_of([&] { bench.render(plan); });
    };

    const Diagnostic compiling = failure(plan_with_text("#version 330\n\nvoid main() { nothing(); }\n"));
    CHECK(compiling.code == "driver-rejected");
    CHECK(compiling.file == "odd.frag");
    CHECK(compiling.line == 3);

    const Diagnostic linking = failure(plan_with_text("#version 330\nvoid absent(); void main() { absent(); }\n"));
    CHECK(linking.code == "driver-rejected");
    CHECK(says(linking, "pass 'sketch'"));

    CHECK(
        says(failure(plan_with_shader([](Shader& shader) { shader.version = 990; })), "pass 'sketch' needs GLSL 990"));
    const auto add_samplers = [](Shader& shader) { shader.samplers.assign(500, {{.used = true}}); };
    CHECK(says(failure(plan_with_shader(add_samplers)), "needs 500 samplers"));
    const Diagnostic too_wide = failure(plan_of_width(1 << 20));
    CHECK(too_wide.code == "driver-limit");
    CHECK(says(too_wide, "1048576x2"));

    CHECK(distance(bench.render(plan_of_width(2)), {1, 0, 0, 1}) == 0);
}

TEST_CASE("objects stay few as plans come and go, and none outlives the executor") {
    const std::size_t at_start = opengl::living_objects();
    std::shared_ptr<PreparedPlan> survivor;
    {
        Bench bench;
        std::vector<std::shared_ptr<PreparedPlan>> held;
        std::size_t early = 0;
        for (int width = 1; width <= 60; ++width) {
            survivor = bench.executor.prepare(plan_of_width(width));
            if (width % 2 == 0) held.push_back(survivor);
            bench.run(survivor);
            if (width == 30) early = opengl::living_objects();
        }
        CHECK(opengl::living_objects() == early);
    }
    CHECK(opengl::living_objects() == at_start);
}

TEST_CASE("a program is compiled once for all the plans that have its text") {
    Bench bench;
    const auto plan = [] {
        return plan_with_text("#version 330\nout vec4 color; void main() { color = vec4(1.0); }\n");
    };
    auto prepared = bench.executor.prepare(plan());
    const std::size_t objects = opengl::living_objects();
    const auto again = bench.executor.prepare(plan());
    CHECK(opengl::living_objects() == objects);
}

TEST_CASE("each step is timed, in either way") {
    Bench bench;
    const auto prepared_afresh = [&] { return bench.executor.prepare(plan_of_width(64)); };
    CHECK(bench.run(prepared_afresh()).step_ms.empty());
    for (const StepTiming timing : {StepTiming::blocking, StepTiming::background}) {
        bench.options.timing = timing;
        const auto plan = prepared_afresh();
        bench.run(plan);
        bench.executor.finish();
        const std::vector<double> times = bench.run(plan).step_ms;
        REQUIRE(times.size() == 2);
        CHECK(times[0] >= 0);
        CHECK(times[1] > 0);
    }
}

TEST_CASE("a sample count becomes the nearest that the driver has") {
    const opengl::Capabilities driver{.sample_counts = {4, 8, 16}};
    CHECK(driver.nearest_sample_count(2) == 4);
    CHECK(driver.nearest_sample_count(5) == 4);
    CHECK(driver.nearest_sample_count(6) == 8);
    CHECK(driver.nearest_sample_count(64) == 16);
    CHECK(opengl::Capabilities{}.nearest_sample_count(4) == 1);
}

}  // namespace weft::test
