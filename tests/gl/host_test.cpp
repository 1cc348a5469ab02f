#include <map>

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "gl/context/baseline.h"
#include "gl/resources/gpu_resource.h"
#include "gl/sketch.h"
#include "support/compute.h"
#include "support/gl.h"
#include "support/graphs.h"

namespace weft::test {
namespace {

using namespace opengl;

using Snapshot = std::map<std::pair<unsigned, int>, std::array<GLfloat, 4>>;

/// The state that a host could see change, listed apart from the engine's own list.
Snapshot snapshot() {
    Snapshot state;
    const auto at = [&](GLenum name, int index = -1) { return state[{static_cast<unsigned>(name), index}].data(); };
    // clang-format off
    for (const GLenum name : {
        GL_ACTIVE_TEXTURE, GL_ARRAY_BUFFER_BINDING, GL_BLEND_COLOR, GL_CLIP_DEPTH_MODE, GL_CLIP_DISTANCE1,
        GL_CLIP_ORIGIN, GL_COLOR_CLEAR_VALUE, GL_COLOR_LOGIC_OP, GL_CULL_FACE, GL_CULL_FACE_MODE, GL_CURRENT_PROGRAM,
        GL_DEPTH_CLAMP, GL_DEPTH_FUNC, GL_DEPTH_RANGE, GL_DEPTH_TEST, GL_DEPTH_WRITEMASK, GL_DITHER,
        GL_DRAW_FRAMEBUFFER_BINDING, GL_ELEMENT_ARRAY_BUFFER_BINDING, GL_FRAMEBUFFER_SRGB, GL_FRONT_FACE,
        GL_LINE_WIDTH, GL_LOGIC_OP_MODE, GL_MULTISAMPLE, GL_PACK_ALIGNMENT, GL_PACK_ROW_LENGTH, GL_PACK_SWAP_BYTES,
        GL_PATCH_VERTICES,
        GL_PIXEL_PACK_BUFFER_BINDING, GL_PIXEL_UNPACK_BUFFER_BINDING, GL_POINT_SIZE, GL_POLYGON_MODE,
        GL_POLYGON_OFFSET_FACTOR, GL_POLYGON_OFFSET_FILL, GL_POLYGON_OFFSET_UNITS, GL_PRIMITIVE_RESTART,
        GL_PROGRAM_POINT_SIZE, GL_PROVOKING_VERTEX, GL_RASTERIZER_DISCARD, GL_READ_FRAMEBUFFER_BINDING,
        GL_SAMPLE_COVERAGE, GL_SCISSOR_BOX, GL_STENCIL_BACK_FUNC, GL_STENCIL_BACK_REF, GL_STENCIL_BACK_WRITEMASK,
        GL_STENCIL_FAIL, GL_STENCIL_FUNC, GL_STENCIL_REF, GL_STENCIL_TEST, GL_STENCIL_VALUE_MASK,
        GL_STENCIL_WRITEMASK, GL_UNIFORM_BUFFER_BINDING, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS,
        GL_VERTEX_ARRAY_BINDING}) glGetFloatv(name, at(name));
    // clang-format on
    const auto active = static_cast<GLenum>(get_integer(GL_ACTIVE_TEXTURE));
    for (int i = 0; i < 3; ++i) {
        for (const GLenum name : {GL_BLEND_SRC_RGB, GL_BLEND_EQUATION_ALPHA, GL_COLOR_WRITEMASK, GL_VIEWPORT,
                                  GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_SIZE}) {
            glGetFloati_v(name, i, at(name, i));
        }
        for (const GLenum name : {GL_BLEND, GL_SCISSOR_TEST}) *at(name, i) = glIsEnabledi(name, i) == GL_TRUE;
        glGetVertexAttribfv(i, GL_CURRENT_VERTEX_ATTRIB, at(GL_CURRENT_VERTEX_ATTRIB, i));
        glActiveTexture(nth(GL_TEXTURE0, i));
        for (const GLenum name : {GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_2D_MULTISAMPLE, GL_SAMPLER_BINDING}) {
            glGetFloatv(name, at(name, i));
        }
    }
    glActiveTexture(active);
    return state;
}

void check_state_is(const Snapshot& before) {
    for (const auto& [key, value] : snapshot()) {
        const std::string change = fmt::format("{:#x}[{}] was {}, and is {}", key.first, key.second,
                                               fmt::join(before.at(key), " "), fmt::join(value, " "));
        CHECK_MESSAGE(value == before.at(key), change);
    }
}

/// A host that leaves the context in a state that would spoil any drawing.
class UntidyHost {
public:
    UntidyHost() {
        for (const GLenum name : {GL_CLIP_DISTANCE1, GL_COLOR_LOGIC_OP, GL_CULL_FACE, GL_DEPTH_CLAMP, GL_DEPTH_TEST,
                                  GL_DITHER, GL_POLYGON_OFFSET_FILL, GL_PRIMITIVE_RESTART, GL_PROGRAM_POINT_SIZE,
                                  GL_RASTERIZER_DISCARD, GL_SAMPLE_COVERAGE, GL_STENCIL_TEST}) {
            glEnable(name);
        }
        glDisable(GL_MULTISAMPLE);
        glDisable(GL_FRAMEBUFFER_SRGB);
        glLogicOp(GL_INVERT);
        glSampleCoverage(0, GL_FALSE);
        glScissor(0, 0, 1, 1);
        glEnablei(GL_SCISSOR_TEST, 0);
        glViewportIndexedf(1, 1, 2, 3, 4);
        glEnablei(GL_BLEND, 1);
        glBlendFunci(0, GL_ZERO, GL_ZERO);
        glBlendEquationi(2, GL_MAX);
        glColorMaski(0, GL_FALSE, GL_TRUE, GL_FALSE, GL_TRUE);
        glCullFace(GL_FRONT_AND_BACK);
        glFrontFace(GL_CW);
        glPolygonMode(GL_FRONT_AND_BACK, GL_POINT);
        glDepthFunc(GL_NEVER);
        glDepthMask(GL_FALSE);
        glDepthRange(0.25, 0.5);
        glClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
        glStencilFuncSeparate(GL_FRONT, GL_NEVER, 3, 7);
        glStencilMask(0xf00);
        glPixelStorei(GL_PACK_ROW_LENGTH, 1);
        glPixelStorei(GL_PACK_SWAP_BYTES, 1);
        glPixelStorei(GL_UNPACK_SKIP_ROWS, 1);
        glVertexAttrib4f(1, 1, 2, 3, 4);
        bind_objects();
    }

private:
    void bind_objects() {
        const char* source = "#version 330\nvoid main() { gl_Position = vec4(0); }";
        glShaderSource(shader_.name(), 1, &source, nullptr);
        glCompileShader(shader_.name());
        glAttachShader(program_.name(), shader_.name());
        glLinkProgram(program_.name());
        glUseProgram(program_.name());
        glBindVertexArray(array_.name());
        for (const GLenum target :
             {GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER, GL_PIXEL_PACK_BUFFER, GL_PIXEL_UNPACK_BUFFER}) {
            glBindBuffer(target, buffer_.name());
        }
        glBufferData(GL_ARRAY_BUFFER, 64, nullptr, GL_STATIC_DRAW);
        glBindBufferRange(GL_UNIFORM_BUFFER, 0, buffer_.name(), 0, 16);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
        for (GLuint unit = 0; unit < 3; ++unit) {
            glActiveTexture(nth(GL_TEXTURE0, unit));
            glBindTexture(GL_TEXTURE_2D, texture_.name());
            glBindSampler(unit, sampler_.name());
        }
    }

    Object<Kind::shader> shader_{GL_VERTEX_SHADER};
    Object<Kind::program> program_;
    Object<Kind::vertex_array> array_;
    Object<Kind::buffer> buffer_;
    Object<Kind::framebuffer> framebuffer_;
    Object<Kind::texture> texture_;
    Object<Kind::sampler> sampler_;
};

/// Uploads, mipmaps, blends, stencils, multisamples and remembers.
std::shared_ptr<const Plan> busy_plan() {
    Sketch sketch;
    const auto source = sketch.supplied();
    const auto kept = sketch.remembered("kept", 0.125);
    sketch.layout = {Format::srgb8_alpha8, {4, 2}, 4};
    const auto grey = sketch.clear({0.1, 0.1, 0.1, 0.1});
    const auto drawn =
        sketch.draw({"texture(a, uv) * uv.y + texture(b, uv)", {source, kept}, {}, grey, Filter::mipmap});
    sketch.last_render().state.stencil.emplace();
    return sketch.finish(sketch.resolve(drawn));
}

}  // namespace

TEST_CASE("a host's state neither changes the image nor is changed") {
    const auto plan = busy_plan();
    const auto photo = plain_image({4, 2}, {0.1, 0.2, 0.3, 0.4});
    Bench tidy;
    tidy.textures[{}].image = photo;
    const Image expected = tidy.render(plan);

    StateCache state;
    const Capabilities capabilities = query_capabilities();
    GpuImage window(state, capabilities, {Format::rgba8, {4, 2}});
    const GLuint framebuffer = window.framebuffer(state).name;
    const UntidyHost host;
    const Snapshot before = snapshot();
    {
        Bench guest;
        guest.textures[{}].image = photo;
        guest.options.timing = StepTiming::background;
        guest.executor.driver_model()->blend_rule(Format::rgba8, {.color = {.dst = BlendFactor::one}});
        CHECK(guest.render(plan).pixels == expected.pixels);
        guest.executor.present({framebuffer, {4, 2}});
        CHECK_THROWS_AS(guest.executor.present({0, {4, 2}}), Failure);
        CHECK_THROWS_AS(guest.executor.present({123456, {4, 2}}), Failure);
        CHECK_THROWS_AS(guest.executor.describe_host_texture(123456), Failure);
        check_state_is(before);
    }
    check_state_is(before);

    Baseline(capabilities).apply();
    // The host's reference shows only with a stencil buffer bound.
    GpuImage stencil(state, capabilities, {Format::depth24_stencil8, {1, 1}});
    stencil.framebuffer(state);
    CHECK(get_integer(GL_STENCIL_REF) == 3);

    std::vector<std::byte> shown(expected.pixels.size());
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    glReadPixels(0, 0, 4, 2, GL_RGBA, GL_UNSIGNED_BYTE, shown.data());
    CHECK(shown == expected.pixels);
}

TEST_CASE("compute passes and cube maps leave a host's state as it was") {
    const auto plan = std::make_shared<const Plan>(
        lowered(R"("size": [4, 2], "textures": {"sky": {"cube": true, "optional": true}},
        "meshes": {"quad": {"shape": "quad"}}, "buffers": {"quads": {"count": 2, "counted": true}}, "passes": [
        {"compute": "a.comp", "inputs": {"sky": "sky"}, "images": {"result": "output"}, "storage": {"Quads": "quads"}},
        {"fragment": "fill.frag", "uniforms": {"fill": [0.25, 0, 0, 0]}, "blend": "add",
         "draws": [{"mesh": "quad", "instances": "quads"}]}], "format": "rgba32f")",
                {{"a.comp", compute_shader("uniform samplerCube sky; writeonly uniform image2D result; buffer Quads { "
                                           "uint count; float unused[]; };",
                                           "count = 2u; imageStore(result, at, texture(sky, vec3(1)) + 1.0);")}}));
    Bench guest;
    const UntidyHost host;
    const Snapshot before = snapshot();
    CHECK(distance(guest.render(plan), {1.5, 1, 1, 1}) == 0);
    check_state_is(before);
    Baseline(query_capabilities()).apply();
}

TEST_CASE("a host's texture is read afresh in each frame, and gains no mipmaps") {
    Bench bench;
    const Object<Kind::texture> texture;
    bench.textures[{}].host_texture = texture.name();
    for (const Filter filter : {Filter::linear, Filter::mipmap}) {
        Sketch sketch;
        const auto result = sketch.draw({.color = "texture(a, uv)", .inputs = {sketch.supplied()}, .filter = filter});
        const auto plan = bench.executor.prepare(sketch.finish(result));
        for (const Rgba& color : {Rgba{1, 2, 3, 4}, Rgba{5, 6, 7, 8}}) {
            glBindTexture(GL_TEXTURE_2D, texture.name());
            glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(GL_RGBA32F), 4, 2, 0, GL_RGBA, GL_FLOAT,
                         plain_image({4, 2}, color)->pixels.data());
            bench.run(plan);
            CHECK(distance(bench.executor.read(result), color) == 0);
        }
    }
    CHECK(bench.executor.describe_host_texture(texture.name()) == ImageLayout{Format::rgba32f, {4, 2}});
    GLint width_of_level_1 = -1;
    glGetTexLevelParameteriv(GL_TEXTURE_2D, 1, GL_TEXTURE_WIDTH, &width_of_level_1);
    CHECK(width_of_level_1 == 0);
}

}  // namespace weft::test
