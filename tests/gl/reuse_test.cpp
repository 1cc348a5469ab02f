#include <random>

#include <doctest/doctest.h>

#include "gl/context/object.h"
#include "gl/sketch.h"

namespace weft::test {
namespace {

constexpr const char* sum = "texture(a, uv) + texture(b, uv) + k";

Rgba all(float value) { return {value, value, value, value}; }

/// Whole numbers keep every sum exact, so two runs agree to the bit or are wrong.
std::shared_ptr<const Plan> random_plan(std::mt19937& random) {
    const auto chance = [&](unsigned one_in) { return random() % one_in == 0; };
    Sketch sketch;
    std::vector<Id<Version>> versions{sketch.clear(all(1))};
    if (chance(2)) versions.push_back(sketch.supplied());
    if (chance(3)) versions.push_back(sketch.remembered("shared", 2));
    const auto any = [&] {
        return versions[versions.size() - 1 - random() % std::min<std::size_t>(versions.size(), 4)];
    };

    for (int i = 0; i < 8; ++i) {
        const Scalar k = chance(4) ? live(random() % 3) : Scalar{1.0 * i};
        const auto over = chance(3) ? std::optional(any()) : std::nullopt;
        versions.push_back(
            sketch.draw({"mod(texture(a, uv) * 3.0 + texture(b, uv) + k, 64.0)", {any(), any()}, k, over}));
        if (chance(4)) sketch.plan.pinned.push_back(versions.back());
        if (chance(6)) sketch.plan.inspected.push_back(versions.back());
        if (!sketch.plan.memories.empty() && chance(4)) sketch.plan.memories[0].after = versions.back();
    }
    return sketch.finish(versions.back());
}

}  // namespace

TEST_CASE("only the steps after a change run, with what they need that was not kept") {
    Sketch sketch;
    const auto first = sketch.draw({.color = "vec4(k)", .k = live(0)});
    const auto second = sketch.draw({sum, {first, first}});
    const auto third = sketch.draw({sum, {second, second}, live(1)});

    std::size_t steps_for_last_pass = 3;
    SUBCASE("nothing is pinned") {}
    SUBCASE("the still version is pinned") {
        sketch.plan.pinned = {second};
        steps_for_last_pass = 1;
    }
    Bench bench;
    const auto plan = bench.executor.prepare(sketch.finish(third));
    CHECK(bench.run(plan, {1, 0}).steps_run == 3);
    CHECK(bench.run(plan, {1, 0}).steps_run == 0);
    CHECK(bench.run(plan, {1, 5}).steps_run == steps_for_last_pass);
    CHECK(distance(bench.executor.read(third), all(9)) == 0);
    CHECK(bench.run(plan, {2, 5}).steps_run == 3);
    CHECK(distance(bench.executor.read(third), all(13)) == 0);
    bench.options.reuse = false;
    CHECK(bench.run(plan, {2, 5}).draw_calls == 3);
}

TEST_CASE("drawing over a pinned version leaves it whole") {
    Sketch sketch;
    const auto still = sketch.clear(all(1));
    sketch.plan.pinned = {still};
    const auto result = sketch.draw({.color = "vec4(k)", .k = live(0), .over = still});
    Bench bench;
    const auto plan = bench.executor.prepare(sketch.finish(result));
    bench.run(plan, {10});
    CHECK(bench.run(plan, {20}).steps_run == 1);
    CHECK(distance(bench.executor.read(result), all(21)) == 0);
}

TEST_CASE("a texture counts as changed when it is another image") {
    Sketch sketch;
    const auto result = sketch.draw({"texture(a, uv) * 2.0", {sketch.supplied()}});
    Bench bench;
    const auto plan = bench.executor.prepare(sketch.finish(result));
    bench.run(plan);
    CHECK(distance(bench.executor.read(result), all(0)) == 0);
    for (const float value : {1.0F, 2.0F}) {
        bench.textures[{}].image = plain_image({3, 3}, all(value));
        CHECK(bench.run(plan).steps_run == 1);
        CHECK(bench.run(plan).steps_run == 0);
        CHECK(distance(bench.executor.read(result), all(2 * value)) == 0);
    }
}

TEST_CASE("plans that take turns keep their results and make no objects") {
    Bench bench;
    std::vector<std::shared_ptr<PreparedPlan>> plans;
    Id<Version> result;
    for (const float value : {1.0F, 2.0F}) {
        Sketch sketch;
        const auto first = sketch.clear(all(value));
        result = sketch.draw({sum, {first, first}});
        plans.push_back(bench.executor.prepare(sketch.finish(result)));
    }
    for (const auto& plan : plans) bench.run(plan);
    const std::size_t objects = opengl::living_objects();
    for (int frame = 0; frame < 20; ++frame) {
        CHECK(bench.run(plans[frame % 2]).steps_run == 0);
        CHECK(distance(bench.executor.read(result), all(frame % 2 == 0 ? 2 : 4)) == 0);
    }
    CHECK(opengl::living_objects() == objects);
}

TEST_CASE("random plans give the same roots with reuse as without") {
    std::mt19937 random(7);
    Bench reusing;
    Bench plain;
    plain.options.reuse = false;
    std::size_t steps_saved = 0;
    for (int round = 0; round < 40; ++round) {
        const std::array plans{random_plan(random), random_plan(random)};
        const std::array with{reusing.executor.prepare(plans[0]), reusing.executor.prepare(plans[1])};
        const std::array without{plain.executor.prepare(plans[0]), plain.executor.prepare(plans[1])};
        std::vector<double> numbers{0, 0, 0};
        for (int frame = 0, which = 0; frame < 12; ++frame) {
            if (random() % 4 == 0) which = 1 - which;
            numbers[random() % 3] = random() % 3;
            if (random() % 6 == 0) reusing.textures[{}].image = plain_image({4, 2}, all(random() % 8));
            plain.textures = reusing.textures;
            if (!plain.textures[{}].image) reusing.textures[{}] = plain.textures[{}] = {plain_image({4, 2}, {})};
            steps_saved += plain.run(without[which], numbers).steps_run - reusing.run(with[which], numbers).steps_run;
            for (const Id<Version> root : roots_of(*plans[which])) {
                CAPTURE(round);
                CAPTURE(frame);
                REQUIRE(reusing.executor.read(root).pixel(1, 1) == plain.executor.read(root).pixel(1, 1));
            }
        }
    }
    CHECK(steps_saved > 500);
}

}  // namespace weft::test
