#include <doctest/doctest.h>

#include "support/gl.h"
#include "support/pixels.h"

namespace weft::test {
namespace {

constexpr std::string_view tinted = R"("size": [2, 2], "params": {
    "tint": {"type": "color", "default": [1, 0, 0], "min": 0, "max": 1},
    "look": {"type": "enum", "values": ["plain", "dark"], "default": "plain"}},
    "passes": [{"fragment": "fill.frag", "uniforms": {"fill": ["tint", "look.dark ? 0.2 : 1"]}}])";

std::shared_ptr<const Image> flat_image(Extent size, Color color) {
    return std::make_shared<Image>(make_image(
        size, [&](int, int) { return color; }, SampleType::uint8));
}

}  // namespace

TEST_CASE("settings give params as text") {
    check_pixels(render(tinted, {}, {.params = {{"tint", "0, 0.4,1"}, {"look", "dark"}}}), {0, 0.4, 1, 0.2});
    const auto refusal = [](Settings::Param param) {
        return diagnose(tinted, {}, {.params = {std::move(param)}}).at(0);
    };
    CHECK(refusal({"tnit", "1"}).hint == "did you mean 'tint'?");
    CHECK(refusal({"tint", "1,0"}).message == "cannot set 'tint': it has 3 components, not 2");
    CHECK(refusal({"tint", "1,0,2"}).message == "cannot set 'tint': 2 is above its max, 1");
    CHECK(refusal({"look", "darker"}).hint == "it takes 'plain' or 'dark'");
}

TEST_CASE("a renderer that awaits its pipeline draws it, or passes on why there is none") {
    require_gl();
    const GraphFolder folder(tinted);
    Renderer renderer = must(Renderer::create([&] { return Pipeline::load(folder.graph()); }));
    check_pixels(draw(renderer), {1, 0, 0, 1});

    const auto load_wrongly = [&] { return Pipeline::load(folder.graph(), {.params = {{"tnit", "1"}}}); };
    const Result<Renderer> refused = Renderer::create(load_wrongly);
    CHECK(!refused);
    CHECK(printed(refused.diagnostics) == printed(load_wrongly().diagnostics));
}

TEST_CASE("a param is folded until it is set, and live from then on") {
    const GraphFolder folder(tinted);
    Renderer renderer = open_renderer(folder.graph());
    check_pixels(draw(renderer), {1, 0, 0, 1});
    CHECK(renderer.plan().folded_params == std::vector<std::string>{"tint", "look"});
    for (const float green : {0.2F, 0.6F}) {
        must(renderer.pipeline().set_param("tint", {0, green, 0}));
        check_pixels(draw(renderer), {0, green, 0, 1});
    }
    CHECK(renderer.plan().folded_params == std::vector<std::string>{"look"});
    for (const double look : {1, 0, 1}) {
        must(renderer.pipeline().set_param("look", {look}));
        check_pixels(draw(renderer), {0, 0.6, 0, look == 1 ? 0.2F : 1});
    }
    CHECK_FALSE(renderer.pipeline().set_param("look", {2}));
}

TEST_CASE("a reload keeps what was set, and a broken one keeps the last good graph") {
    const GraphFolder folder(tinted);
    Renderer renderer = open_renderer(folder.graph());
    Pipeline& pipeline = renderer.pipeline();
    must(pipeline.set_param("tint", {0, 0, 1}));
    CHECK_FALSE(pipeline.is_stale());

    folder.write("fill.frag", "#version 330\nbroken");
    CHECK(pipeline.is_stale());
    CHECK_FALSE(pipeline.reload());
    CHECK_FALSE(pipeline.is_stale());
    check_pixels(draw(renderer), {0, 0, 1, 1});

    folder.write("fill.frag", "#version 330\nuniform vec4 fill; out vec4 color; void main() { color = fill.bgra; }");
    must(pipeline.reload());
    check_pixels(draw(renderer), {1, 0, 0, 1});
}

TEST_CASE("a value crosses a reload by name, where the new declaration accepts it") {
    const GraphFolder folder("{}");
    Pipeline pipeline(folder.graph());
    const auto redeclare = [&](const std::string& name, const std::string& declaration) {
        folder.write("graph.json", R"({"version": 1, "passes": [{"fragment": "ramp.frag"}], "params": {")" + name +
                                       "\": " + declaration + "}}");
        must(pipeline.reload());
        return pipeline.params().at(0).value;
    };
    redeclare("p", R"({"type": "enum", "values": ["a", "b", "c"], "default": "a"})");
    must(pipeline.set_param("p", {2}));
    CHECK(redeclare("p", R"({"type": "enum", "values": ["a", "c"], "default": "a"})") == ParamValue{1});
    CHECK(redeclare("p", R"({"type": "float", "default": 5})") == ParamValue{5});
    CHECK(redeclare("p", R"({"type": "float", "default": 6.5})") == ParamValue{6.5});
    must(pipeline.set_param("p", {3}));
    CHECK(redeclare("renamed", R"({"type": "float", "default": 7})") == ParamValue{7});
    CHECK(redeclare("p", R"({"type": "int", "default": 1})") == ParamValue{3});
    CHECK(redeclare("p", R"({"type": "int", "default": 1, "max": 2})") == ParamValue{1});
}

TEST_CASE("a plan is made again only when something that it was compiled from has changed") {
    const GraphFolder folder(tinted);
    Renderer renderer = open_renderer(folder.graph());
    Pipeline& pipeline = renderer.pipeline();
    const auto replans = [&](const Status& change) {
        must(change);
        const std::uint64_t before = renderer.plan_number();
        draw(renderer);
        return renderer.plan_number() != before;
    };
    draw(renderer);
    CHECK_FALSE(replans(pipeline.set_param("tint", {1, 0, 0})));
    CHECK(replans(pipeline.set_param("tint", {0, 1, 0})));
    CHECK_FALSE(replans(pipeline.set_param("tint", {0, 0, 1})));
    CHECK(replans(pipeline.set_size(Extent{3, 3})));
    must(pipeline.set_size(Extent{4, 4}));
    CHECK_FALSE(replans(pipeline.set_size(Extent{3, 3})));
    CHECK(replans(pipeline.reload()));
    pipeline.set_optimize(false);
    CHECK(replans({}));
}

TEST_CASE("a texture with no file checks, but must be given to render") {
    const GraphFolder folder(
        R"("textures": {"photo": {}}, "passes": [{"fragment": "copy.frag", "inputs": {"source": "photo"}}])");
    Renderer renderer = open_renderer(folder.graph());
    CHECK(renderer.render({}).diagnostics.at(0).code == "input-not-given");
    CHECK(renderer.read().diagnostics.at(0).code == "nothing-to-show");
    for (const int side : {3, 3, 5}) {
        const Color color{0.2F * static_cast<float>(side), 0, 0, 1};
        must(renderer.pipeline().set_texture("photo", flat_image({side, 2}, color)));
        const Image image = draw(renderer);
        CHECK(image.size == Extent{side, 2});
        check_pixels(image, color);
    }
}

TEST_CASE("a size that goes wrong in a later frame is an error then, and the frames around it draw") {
    const GraphFolder folder(R"x("size": [2, 2], "attachments": {"a": {"scale": "1 / (frame - 1)"}}, "passes": [
        {"fragment": "fill.frag", "uniforms": {"fill": [1, 1, 0, 1]}, "color": "a"},
        {"fragment": "copy.frag", "inputs": {"source": "a"}}])x");
    Renderer renderer = open_renderer(folder.graph());
    check_pixels(draw(renderer, Frame::at(0)), {1, 1, 0, 1});
    CHECK(renderer.render(Frame::at(1)).diagnostics.at(0).code == "not-finite");
    check_pixels(draw(renderer, Frame::at(2)), {1, 1, 0, 1});
}

TEST_CASE("a host's instances replace a buffer's, frame by frame") {
    const GraphFolder folder(R"("size": [4, 1], "meshes": {"tile": {"shape": "quad", "size": [0.5, 2]}},
        "buffers": {"tiles": {"attributes": {"a_column": {"type": "float", "values": [0]}}}},
        "passes": [{"vertex": "tile.vert", "fragment": "fill.frag", "uniforms": {"fill": [1, 1, 1, 1]},
                    "draws": [{"mesh": "tile", "instances": "tiles"}]}])",
                             {{"tile.vert",
                               "#version 330\nin vec2 a_position; in float a_column; out vec2 v_texcoord;\n"
                               "void main() { gl_Position = vec4(a_position + vec2(0.5 * a_column - 0.75, 0), 0, 1); "
                               "v_texcoord = vec2(0); }"}});
    Renderer renderer = open_renderer(folder.graph());
    for (const std::vector<float>& columns : {std::vector<float>{1, 3}, {0, 2}, {}, {0, 1, 2}}) {
        must(renderer.pipeline().set_instances("tiles", "a_column", columns));
        check_pixels(draw(renderer), [&](int x, int) {
            const auto lit = static_cast<float>(std::ranges::count(columns, static_cast<float>(x)));
            return Color{lit, lit, lit, lit};
        });
    }
    CHECK(renderer.pipeline().set_instances("tiles", "a_colum", {}).diagnostics.at(0).hint ==
          "did you mean 'a_column'?");
}

TEST_CASE("memory is limited by what the plan needs, so a chain that fits once it is optimised runs") {
    constexpr std::string_view chain = R"("size": [64, 64], "attachments": {"a": {}, "b": {}}, "passes": [
        {"fragment": "ramp.frag", "color": "a"},
        {"fragment": "affine.frag", "inputs": {"source": "a"}, "color": "b"},
        {"fragment": "affine.frag", "inputs": {"source": "b"}}])";
    constexpr std::uint64_t two_images = 2 * 64 * 64 * 4;
    CHECK(diagnose(chain, {}, {.max_memory = two_images}).empty());
    CHECK(diagnose(chain, {}, {.optimize = false, .max_memory = two_images}).at(0).code == "limit");
}

}  // namespace weft::test
