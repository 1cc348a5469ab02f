// Each case has a slow draw that reads an image, and then a slow draw that writes it, which is the order in which
// llvmpipe forgets to wait (see gl/context/llvmpipe.h). The slowness leaves those draws unfinished when the image is
// next used.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include "gl/context/api.h"
#include "gl/context/device.h"
#include "gl/draw/screen_pass.h"
#include "gl/resources/read_back.h"
#include "gl/resources/transfer.h"
#include "gl/resources/upload.h"
#include "support/compute.h"
#include "support/gl.h"
#include "support/pixels.h"

namespace weft::test {
namespace {

using namespace opengl;

constexpr Extent raced_size{64, 64};

/// GLSL for a function that takes some milliseconds over an image, and gives 0.
const std::string slow_zero = R"(float slow_zero() {
    float x = gl_FragCoord.x;
    for (int i = 0; i < 1000; ++i) x = sin(x + gl_FragCoord.y);
    return step(2.0, x);
})";

const std::string slow_fill =
    slow_zero + "out vec4 color; void main() { color = settings + slow_zero() * texture(source, v_texcoord); }";

/// Leaves a black image with draws queued that sample it and then turn it green.
struct Race {
    Race() {
        fill.draw(other.texture(), Filter::nearest, last);  // This compiles the shader ahead of the race.
        glFinish();
        fill.draw(image.texture(), Filter::nearest, reader);
        fill.draw(other.texture(), Filter::nearest, image, green);
        fill.draw(other.texture(), Filter::nearest, last);
    }

    /// It is filled by an upload, as a clear would be one more draw for the driver to find.
    GpuImage make_black() {
        const Image black = make_image(
            raced_size,
            [](int, int) {
                return Color{0, 0, 0, 1};
            },
            SampleType::uint8);
        return {device.state, device.capabilities, {Format::rgba8, raced_size}, black.type, black.pixels.data()};
    }
    void check_green(const GpuImage& texture) {
        glFinish();
        check_pixels(read_back(device.state, texture), green);
    }

    static constexpr Color green{0, 1, 0, 1};
    Device device;
    ScreenPass fill{device, slow_fill};
    GpuImage image = make_black(), other = make_black(), reader = make_black(), last = make_black();
};

/// The grey that the graphs below give in a frame.
Color grey_of_frame(int frame) {
    const float grey = static_cast<float>(frame) / 16;
    return {grey, grey, grey, 1};
}

/// A graph whose passes sample the last frame's `raced`, draw the frame's grey to it, and go on with `more_passes`.
std::string racing_graph(std::string_view raced, std::string_view more_passes,
                         std::string_view also_sampled = R"({"from": "b", "previous": true})") {
    // Reading these keeps every pass alive. The first pass reads them too, so that any wait for them comes before it.
    const char* both = R"("first": {"from": "a", "previous": true}, "second": {"from": "b", "previous": true})";
    return fmt::format(R"("size": [64, 64], "attachments": {{"a": {{}}, "b": {{}}, "c": {{}}}}, "passes": [
        {{"fragment": "slow.frag", "color": "a", "uniforms": {{"grey": 0}},
          "inputs": {{{2}, "third": {{"from": "{0}", "previous": true}}}}}},
        {{"fragment": "slow.frag", "color": "{0}", "uniforms": {{"grey": "frame / 16"}},
          "inputs": {{{2}, "third": {3}}}}},
        {{"fragment": "fill.frag", "color": "b", "uniforms": {{"fill": ["time", 0, 0, 1]}}}} {1}])",
                       raced, more_passes, both, also_sampled);
}

Files racing_shaders() {
    const std::string read_only =
        "layout(rgba8) readonly uniform image2D from; layout(rgba8) writeonly uniform image2D to;";
    return {
        {"slow.frag",
         fragment_giving(slow_zero + "uniform sampler2D first, second, third; uniform float grey;",
                         "vec4(vec3(grey), 1) + slow_zero() * (texelFetch(first, at, 0) + texelFetch(second, at, 0) + "
                         "texelFetch(third, at, 0))")},
        {"fetch.vert", R"(#version 330
                in vec3 a_position; uniform sampler2D source; flat out vec4 fetched;
                void main() { fetched = texelFetch(source, ivec2(63), 0); gl_Position = vec4(a_position, 1); })"},
        {"fetched.frag", "#version 330\nflat in vec4 fetched; out vec4 color; void main() { color = fetched; }"},
        {"load.comp", compute_shader(read_only, "imageStore(to, at, imageLoad(from, at));", 8)},
        {"sample.comp", compute_shader("uniform sampler2D source; layout(rgba8) writeonly uniform image2D to;",
                                       "imageStore(to, at, texelFetch(source, at, 0));", 8)}};
}

/// Renders some frames, optimised and not, and checks the image that `result` takes from each.
void check_frames(const std::string& graph, const std::function<Image(Renderer&)>& result) {
    const GraphFolder folder(graph, racing_shaders());
    for (const bool optimize : {false, true}) {
        Renderer renderer = open_renderer(folder.graph(), {.optimize = optimize});
        for (int frame = 0; frame < 4; ++frame) {
            INFO("frame ", frame, ", optimised ", optimize);
            must(renderer.render(Frame::at(frame)));
            check_pixels(result(renderer), grey_of_frame(frame));
        }
    }
}

Image read_result(Renderer& renderer) { return must(renderer.read()); }

/// Reads a texture back as a host would.
Image host_read(GLuint texture) {
    Image image = make_image(
        raced_size, [](int, int) { return Color{}; }, SampleType::uint8);
    glBindTexture(GL_TEXTURE_2D, texture);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    return image;
}

/// The pieces of a graph that give a fragment shader the frame's grey as `value`.
struct GreySource {
    std::string graph_keys, earlier_passes, pass_keys, declaration;
};

/// Adds up the greys of some frames with no read-back between them, so that each begins while the last is being drawn.
void check_sum(const GreySource& source) {
    const std::string graph = fmt::format(R"("size": [64, 64], "textures": {{"photo": {{"optional": true}}}}, {}
        "attachments": {{"output": {{"persistent": true, "format": "rgba32f"}}}},
        "passes": [{} {{"fragment": "add_slowly.frag", "blend": "add", {}}}])",
                                          source.graph_keys, source.earlier_passes, source.pass_keys);
    const GraphFolder folder(
        graph,
        {{"add_slowly.frag", fragment_giving(slow_zero + source.declaration, "vec4(slow_zero() + value)")},
         {"store.comp", compute_shader("buffer Data { float value; }; uniform float given;", "value = given;")}});
    for (const bool optimize : {false, true}) {
        INFO("optimised ", optimize);
        Renderer renderer = open_renderer(folder.graph(), {.optimize = optimize});
        for (int frame = 0; frame < 5; ++frame) {
            const auto photo =
                std::make_shared<const Image>(make_image(raced_size, [&](int, int) { return grey_of_frame(frame); }));
            must(renderer.pipeline().set_texture("photo", photo));
            must(renderer.render(Frame::at(frame)));
        }
        CHECK(read_result(renderer).pixel(63, 63)[0] == (0 + 1 + 2 + 3 + 4) / 16.0F);
    }
}

}  // namespace

TEST_CASE("queued draws: what takes an image's pixels waits for them") {
    require_gl();
    Race race;
    StateCache& state = race.device.state;
    SUBCASE("a read-back") { check_pixels(read_back(state, race.image), Race::green); }
    SUBCASE("a copy") {
        GpuImage twin = race.make_black();
        copy(state, race.image, twin);
        race.check_green(twin);
    }
    SUBCASE("its first mipmaps") {
        race.image.update_mipmaps(state);
        race.check_green(race.image);
    }
    SUBCASE("a copy of a host's texture") {
        race.device.host_draws.add();
        Upload upload(race.device, Format::rgba8);
        race.check_green(upload.copy_host_texture(race.image.texture().name));
    }
}

TEST_CASE("queued draws: a result is that of the last pass") {
    const std::string graph = racing_graph("output", "");
    SUBCASE("read") { check_frames(graph, read_result); }
    SUBCASE("inspected") {
        check_frames(graph, [](Renderer& renderer) {
            return host_read(must(renderer.inspect(std::array{renderer.plan().result})).at(0));
        });
    }
}

TEST_CASE("queued draws: a presented frame can be read back from a texture that the graph samples") {
    require_gl();
    Device device;
    GpuImage target(device.state, device.capabilities, {Format::rgba8, raced_size});
    GpuImage window(device.state, device.capabilities, {Format::rgba8, raced_size});
    const GLuint framebuffer = target.framebuffer(device.state).name;
    const GraphFolder folder(R"("textures": {"host": {}}, )" + racing_graph("output", "", R"("host")"),
                             racing_shaders());
    Renderer renderer = open_renderer(folder.graph(), {.inputs = {{"host", HostTexture{target.texture().name}}}});
    for (int frame = 0; frame < 4; ++frame) {
        must(renderer.render(Frame::at(frame)));
        must(renderer.present({framebuffer, raced_size}));
        device.state.forget();
        clear(device.state, window, {});
        check_pixels(host_read(target.texture().name), grey_of_frame(frame));
    }
}

TEST_CASE("queued draws: other stages than the fragment's see the last write") {
    const auto check_pass = [](const std::string& pass) { check_frames(racing_graph("c", "," + pass), read_result); };
    SUBCASE("a vertex shader") {
        check_pass(R"({"vertex": "fetch.vert", "fragment": "fetched.frag", "inputs": {"source": "c"}})");
    }
    SUBCASE("a compute shader's image") {
        check_pass(R"({"compute": "load.comp", "images": {"from": "c", "to": "output"}})");
    }
    SUBCASE("a compute shader's sampler") {
        check_pass(R"({"compute": "sample.comp", "inputs": {"source": "c"}, "images": {"to": "output"}})");
    }
}

TEST_CASE("queued draws: what they read is not overwritten by the next frame") {
    const std::string block = "readonly buffer Data { float value; };";
    const std::string storage = R"("storage": {"Data": "data"})";
    SUBCASE("a buffer with live values") {
        check_sum(
            {.graph_keys =
                 R"("buffers": {"data": {"count": 1, "attributes": {"a": {"type": "float", "each": "frame / 16"}}}},)",
             .pass_keys = storage,
             .declaration = block});
    }
    SUBCASE("a buffer that a compute pass writes") {
        check_sum(
            {.graph_keys = R"("buffers": {"data": {"count": 1}},)",
             .earlier_passes = R"({"compute": "store.comp", "uniforms": {"given": "frame / 16"}, )" + storage + "},",
             .pass_keys = storage,
             .declaration = block});
    }
    SUBCASE("a uniform block") {
        check_sum(
            {.pass_keys = R"("uniforms": {"value": "frame / 16"})", .declaration = "uniform Data { float value; };"});
    }
    SUBCASE("an image that the host replaces") {
        check_sum({.pass_keys = R"("inputs": {"source": "photo"})",
                   .declaration = "uniform sampler2D source;\n#define value texelFetch(source, at, 0).r"});
    }
}

}  // namespace weft::test
