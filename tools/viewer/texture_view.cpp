#include "viewer/texture_view.h"

#include <algorithm>
#include <cmath>
#include <vector>

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

#include "viewer/gui/theme.h"
#include "viewer/texture_shaders.h"

namespace weft::viewer {
namespace {

void attach_shader(GLuint program, GLenum stage, const char* source) {
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

GLint nearest_pixel(double length) { return static_cast<GLint>(std::lround(length)); }

}  // namespace

int Subject::channels() const {
    const std::string& format = version.format;
    if (format.starts_with("rgb") || is_srgb()) return 4;
    if (format.starts_with("r11")) return 3;
    return format.starts_with("rg") ? 2 : 1;
}

OwnTexture::OwnTexture() { glGenTextures(1, &name_); }

OwnTexture::~OwnTexture() { glDeleteTextures(1, &name_); }

void OwnTexture::allocate(Extent size, const unsigned char* reds) {
    glBindTexture(GL_TEXTURE_2D, name_);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.width, size.height, 0, GL_RED, GL_UNSIGNED_BYTE, reds);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        glTexParameteri(GL_TEXTURE_2D, wrap, GL_CLAMP_TO_EDGE);
}

TextureView::TextureView() : program_(glCreateProgram()) {
    attach_shader(program_, GL_VERTEX_SHADER, texture_vertex_shader);
    attach_shader(program_, GL_FRAGMENT_SHADER, texture_fragment_shader);
    glLinkProgram(program_);
    glGenVertexArrays(1, &vertex_array_);
    glGenFramebuffers(1, &framebuffer_);
    glGenSamplers(1, &sampler_);
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
        glSamplerParameteri(sampler_, filter, GL_NEAREST);
}

TextureView::~TextureView() {
    glDeleteSamplers(1, &sampler_);
    glDeleteFramebuffers(1, &framebuffer_);
    glDeleteVertexArrays(1, &vertex_array_);
    glDeleteProgram(program_);
}

template <class Work>
void TextureView::with_attached(const Subject& subject, const Work& work) {
    const GLenum point = subject.has_stencil() ? GL_DEPTH_STENCIL_ATTACHMENT
                         : subject.is_depth()  ? GL_DEPTH_ATTACHMENT
                                               : GL_COLOR_ATTACHMENT0;
    const GLenum buffer = subject.is_depth() ? GL_NONE : point;
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glFramebufferTexture2D(GL_FRAMEBUFFER, point, GL_TEXTURE_2D, subject.texture, 0);
    glDrawBuffer(buffer);
    glReadBuffer(buffer);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    work();
    glFramebufferTexture2D(GL_FRAMEBUFFER, point, GL_TEXTURE_2D, 0, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

/// Before OpenGL 4.3 a shader cannot sample stencil values.
unsigned TextureView::stencil_as_texture(const Subject& subject) {
    const Extent size = subject.version.size;
    std::vector<unsigned char> values(size.area());
    with_attached(subject, [&] {
        glReadPixels(0, 0, size.width, size.height, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, values.data());
    });
    stencil_.allocate(size, values.data());
    return stencil_.name();
}

void TextureView::draw(const Subject& subject, const Look& look, const std::array<float, 4>& placed) {
    using enum Look::Channel;
    const Look::Channel channel = look.channel == all && subject.channels() == 1 ? red : look.channel;
    const bool is_colour = !subject.is_depth() && channel != alpha;
    glUseProgram(program_);
    const auto set = [&](const char* name, int value) { glUniform1i(glGetUniformLocation(program_, name), value); };
    set("channel", static_cast<int>(channel));
    set("depth", subject.is_depth());
    set("stretch", channel != stencil && (look.stretch || subject.is_depth()));
    set("encode", is_colour && (subject.linear || subject.is_srgb()));
    set("mark", look.mark_non_finite);
    glUniform1f(glGetUniformLocation(program_, "gain"), static_cast<float>(std::exp2(look.exposure)));
    glUniform4fv(glGetUniformLocation(program_, "placed"), 1, placed.data());

    glBindTexture(GL_TEXTURE_2D, channel == stencil ? stencil_as_texture(subject) : subject.texture);
    glBindSampler(0, sampler_);
    glBindVertexArray(vertex_array_);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glBindSampler(0, 0);
    glBindTexture(GL_TEXTURE_2D, 0);
}

void TextureView::paint(const Subject& subject, const Look& look, const Rect& placed, const Rect& area, Extent window) {
    const GLint left = nearest_pixel(std::max(placed.corner.x, area.corner.x));
    const GLint right = nearest_pixel(std::min(placed.end().x, area.end().x));
    const GLint top = nearest_pixel(std::max(placed.corner.y, area.corner.y));
    const GLint bottom = nearest_pixel(std::min(placed.end().y, area.end().y));
    if (right <= left || bottom <= top) return;
    glViewport(left, window.height - bottom, right - left, bottom - top);
    const ImVec2 corner = to_imgui({placed.corner.x, window.height - placed.end().y});
    draw(subject, look, {corner.x, corner.y, to_imgui(placed.size).x, to_imgui(placed.size).y});
}

void TextureView::paint_thumbnail(const Subject& subject, OwnTexture& thumbnail, Extent size) {
    thumbnail.allocate(size);
    with_attached({thumbnail.name()}, [&] {
        glViewport(0, 0, size.width, size.height);
        draw(subject, {}, {0, 0, static_cast<float>(size.width), static_cast<float>(size.height)});
    });
}

Texel TextureView::read(const Subject& subject, int x, int y) {
    Texel texel;
    with_attached(subject, [&] {
        glReadPixels(x, y, 1, 1, subject.is_depth() ? GL_DEPTH_COMPONENT : GL_RGBA, GL_FLOAT, texel.values.data());
        if (subject.has_stencil()) glReadPixels(x, y, 1, 1, GL_STENCIL_INDEX, GL_INT, &texel.stencil.emplace());
    });
    return texel;
}

void clear_window() {
    const ImVec4 backdrop = ImGui::ColorConvertU32ToFloat4(colour::backdrop);
    glClearColor(backdrop.x, backdrop.y, backdrop.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

}  // namespace weft::viewer
