#include "viewer/model/keys.h"

#include <GLFW/glfw3.h>
#include <doctest/doctest.h>

#include "viewer/model/param_values.h"
#include "viewer/samples.h"

namespace weft::test {
namespace {

TEST_CASE("a key is known by its character or its name, in any case") {
    CHECK(viewer::key_named("=") == GLFW_KEY_EQUAL);
    CHECK(viewer::key_named("equal") == GLFW_KEY_EQUAL);
    CHECK(viewer::key_named("h") == GLFW_KEY_H);
    CHECK(viewer::key_named("F25") == GLFW_KEY_F25);
    CHECK(viewer::key_named("kp_7") == GLFW_KEY_KP_7);
    CHECK_FALSE(viewer::key_named("F26"));
    for (const viewer::Shortcut& shortcut : viewer::shortcuts)
        CHECK(viewer::action_of(viewer::key_named(shortcut.key).value()) == shortcut.action);
}

TEST_CASE("keys step a number exactly, and stop at its bounds") {
    const GraphFolder folder(keyed);
    Pipeline pipeline = must(Pipeline::load(folder.graph()));
    const auto press = [&](int key) {
        const viewer::ParamChange change = viewer::change_for(key, pipeline.params()).value();
        must(pipeline.set_param(change.name, change.value));
        return change.value.front();
    };
    for (const double expected : {0.2, 0.4, 0.6, 0.8, 1.0, 1.0}) CHECK(press('=') == expected);
    for (const double expected : {0.8, 0.6, 0.4}) CHECK(press('-') == expected);
    CHECK(press('G') == 1);
    CHECK(press('2') == 1);
    CHECK_FALSE(viewer::change_for('X', pipeline.params()));
    CHECK(viewer::set_options(pipeline.params()) == "--set level=high --set lit=true --set blue=0.4");
}

TEST_CASE("an enum's keys go round, and its names are quoted for a shell") {
    ParamState look{{.type = ParamType::enumeration, .default_value = {0}, .values = {"a", "b", "it's $x"}}, "look"};
    look.value = {0};
    look.value = viewer::nudged(look, -1);
    CHECK(viewer::nudged(look, 1) == ParamValue{0});
    CHECK(viewer::set_options({look}) == R"(--set 'look=it'\''s $x')");
}

TEST_CASE("a slider snaps to steps from the default, and still reaches its ends") {
    const ParamInfo count{
        .type = ParamType::integer, .default_value = {1000}, .min = {100}, .max = {2200}, .step = 500};
    CHECK(viewer::snapped(count, {1620}) == ParamValue{1500});
    CHECK(viewer::snapped(count, {2200}) == ParamValue{2200});
    CHECK(viewer::snapped(count, {150}) == ParamValue{100});
}

}  // namespace
}  // namespace weft::test
