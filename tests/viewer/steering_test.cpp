#include "viewer/model/steering.h"

#include <cmath>
#include <random>

#include <doctest/doctest.h>

#include "support/pixels.h"
#include "viewer/model/pointer.h"
#include "viewer/samples.h"

namespace weft::test {
namespace {

using Vector = std::array<double, 3>;

CameraState camera_with(CameraControl control) { return {.control = control, .pose = {{0, 0, 4}, {0, 0, 0}}}; }

double distance_between(const Vector& a, const Vector& b) { return std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]); }

bool is_near(const Vector& a, const Vector& b) { return distance_between(a, b) < 1e-9; }

TEST_CASE("an orbit goes round its target, as if the scene were being dragged") {
    const CameraState camera = camera_with(CameraControl::orbit);
    CHECK(is_near(viewer::steered(camera, {.left_drag = {0.4, 0}}).value().position, {-4, 0, 0}));
    CHECK(is_near(viewer::steered(camera, {.left_drag = {0, 0.2}}).value().position, {0, std::sqrt(8), std::sqrt(8)}));
    CHECK(is_near(viewer::steered(camera, {.wheel = 1}).value().position, {0, 0, 4 / 1.12}));
    CHECK_FALSE(viewer::steered(camera, {.right_drag = {1, 1}, .travel = {1, 1, 1}}));
}

TEST_CASE("no drag takes an orbit off its sphere or over a pole, even from straight above") {
    std::mt19937 random(5);
    std::uniform_real_distribution<double> drag(-1, 1);
    CameraState camera = camera_with(CameraControl::orbit);
    camera.pose.position = {0, 4, 0};
    for (int i = 0; i < 300; ++i) {
        camera.pose = viewer::steered(camera, {.left_drag = {drag(random), drag(random)}}).value();
        REQUIRE(distance_between(camera.pose.position, {}) == doctest::Approx(4));
        REQUIRE(std::abs(camera.pose.position[1]) < 4);
    }
}

TEST_CASE("fly moves and turns, look only turns, and an orthographic camera zooms") {
    CameraState fly = camera_with(CameraControl::fly);
    fly.speed = 2;
    CHECK(is_near(viewer::steered(fly, {.travel = {1, 0, 0.5}}).value().position, {6, 0, 1}));

    CameraState look = camera_with(CameraControl::look);
    look.button = MouseButton::right;
    CHECK_FALSE(viewer::steered(look, {.left_drag = {1, 0}, .pan = {1, 0}, .wheel = 1, .travel = {1, 1, 1}}));
    const CameraPose turned = viewer::steered(look, {.right_drag = {1, 0}}).value();
    CHECK(turned.position == look.pose.position);
    CHECK(is_near(turned.target, {4, 0, 4}));

    CameraState flat = camera_with(CameraControl::orbit);
    flat.ortho_height = 2;
    CHECK(viewer::steered(flat, {.wheel = 1}).value().zoom == doctest::Approx(1.12));
    CHECK(is_near(viewer::steered(flat, {.pan = {0.5, 0.25}}).value().target, {-1, 0.5, 0}));
}

TEST_CASE("a camera is taken over where the graph had it, and compiles only once") {
    const GraphFolder folder(R"("size": [2, 2], "format": "rgba32f",
        "cameras": {"eye": {"position": [0, 0, "time"]}, "fixed": {}}, "passes": [{"fragment": "paint.frag"}])",
                             {{"paint.frag", painting("u_camera", "uniform vec3 u_camera;")}});
    Renderer renderer = open_renderer(folder.graph());
    Pipeline& pipeline = renderer.pipeline();
    const Frame frame{.time = 2};
    must(viewer::steer_cameras(pipeline, frame, {.left_drag = {0.4, 0}}));
    check_pixels(draw(renderer, frame), {-2, 0, 0, 1});
    const auto plan = renderer.plan_number();
    must(viewer::steer_cameras(pipeline, frame, {.left_drag = {0.4, 0}}));
    check_pixels(draw(renderer, frame), {0, 0, -2, 1});
    CHECK(renderer.plan_number() == plan);
    CHECK(must(pipeline.cameras(frame)).at(1).pose.position == Vector{0, 0, 3});
    CHECK_FALSE(pipeline.steer("eye", CameraPose{.zoom = 0}));

    must(pipeline.reload());
    check_pixels(draw(renderer, frame), {0, 0, -2, 1});
    must(viewer::release_cameras(pipeline, frame));
    check_pixels(draw(renderer, frame), {0, 0, 2, 1});
}

TEST_CASE("the pointer gives the mouse in base pixels from the bottom left, and loses no click") {
    viewer::Pointer pointer;
    pointer.place({{10, 10}, {100, 50}}, {200, 100});
    pointer.move({20, 20});
    pointer.press(viewer::Button::left, false);
    pointer.move({45, 20});
    pointer.release(viewer::Button::left);
    pointer.move({60, 60});
    CHECK(pointer.take_mouse() == Mouse{.x = 100, .y = 0, .clicked = true, .press = {20, 80}, .drag = {70, 80}});
    CHECK_FALSE(pointer.take_mouse().clicked);
    CHECK(pointer.take_gesture() == viewer::Gesture{.left_drag = {0.5, 0}});
}

}  // namespace
}  // namespace weft::test
