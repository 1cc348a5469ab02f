#include "gl/draw/screen_pass.h"

namespace weft::opengl {
namespace {

constexpr std::string_view vertex_shader = R"(#version 330 core
out vec2 v_texcoord;
void main() {
    v_texcoord = vec2((gl_VertexID << 1) & 2, gl_VertexID & 2);
    gl_Position = vec4(2.0 * v_texcoord - 1.0, 0.0, 1.0);
}
)";

constexpr std::string_view declarations = R"(#version 330 core
uniform sampler2D source;
uniform vec4 settings;
in vec2 v_texcoord;
)";

std::shared_ptr<CompiledStage> compile(Stage stage, std::initializer_list<std::string_view> pieces) {
    MappedText glsl;
    for (const std::string_view piece : pieces) glsl.append_generated(piece, {});
    return std::make_shared<CompiledStage>(stage, glsl);
}

}  // namespace

ScreenPass::Objects::Objects(Device& device, Stages stages)
    : program(device, std::move(stages), {}, {"Weft's own"}),
      settings(glGetUniformLocation(program.handle().name, "settings")),
      table(glGetUniformLocation(program.handle().name, "table")) {}

ScreenPass::Objects& ScreenPass::objects() {
    if (!objects_) {
        Stages stages{compile(Stage::vertex, {vertex_shader}), compile(Stage::fragment, {declarations, main_})};
        objects_ = std::make_unique<Objects>(device_, std::move(stages));
    }
    return *objects_;
}

void ScreenPass::draw(Handle source, Filter filter, const Destination& destination,
                      const std::array<float, 4>& settings) {
    draw(source, filter, Handle{destination.framebuffer}, destination, settings);
}

void ScreenPass::draw(Handle source, Filter filter, GpuImage& target, const std::array<float, 4>& settings) {
    draw(source, filter, target.framebuffer(device_.state), {.size = target.layout().size}, settings);
    target.touch();
}

void ScreenPass::blend(Handle source, GpuImage& target, const BlendMode& mode, const std::array<float, 4>& constant) {
    const auto& [r, g, b, a] = constant;
    draw(source, Filter::nearest, target.framebuffer(device_.state), {.size = target.layout().size}, {},
         {.blend = mode, .blend_constant = {{{r}, {g}, {b}, {a}}}});
    target.touch();
}

void ScreenPass::draw(Handle source, Filter filter, Handle framebuffer, const Destination& area,
                      const std::array<float, 4>& settings, RasterState raster) {
    StateCache& state = device_.state;
    state.use_program(objects().program.handle());
    glUniform4fv(objects().settings, 1, settings.data());
    glUniform1i(objects().table, 1);
    state.bind_vertex_array(objects().no_vertices.handle());
    state.bind_texture(0, source, device_.samplers.get({filter}));
    state.draw_to(framebuffer);
    state.set_srgb_conversion(false);

    const auto scalar = [](int pixels) { return Scalar{static_cast<double>(pixels)}; };
    raster.viewport = {scalar(area.x), scalar(area.y), scalar(area.size.width), scalar(area.size.height)};
    raster.depth_write = writes_ == Writes::depth;
    device_.set_raster(raster, {}, writes_ == Writes::depth ? 0 : 1);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

}  // namespace weft::opengl
