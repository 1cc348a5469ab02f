// Prints this thread's median CPU ms for a frame of graphs/tiny_passes.json, and for the same work as bare OpenGL
// calls: overhead_bench GRAPH
#define GL_GLEXT_PROTOTYPES
#include <array>
#include <cstdio>
#include <stdexcept>

#include <GL/glcorearb.h>
#include <weft/renderer.h>

#include "target.h"
#include "timing.h"

namespace {

constexpr int passes = 1000;
constexpr int side = 4;
constexpr int frames = 41;

constexpr const char* vertex_source = R"(#version 330 core
layout(location = 0) in vec2 a_position;
out vec2 v_texcoord;
void main() { v_texcoord = 0.5 * a_position + 0.5; gl_Position = vec4(a_position, 0, 1); })";

constexpr const char* fragment_source = R"(#version 330 core
in vec2 v_texcoord;
out vec4 color;
uniform sampler2D source;
uniform vec3 factor;
void main() { color = texture(source, v_texcoord) * vec4(factor, 1.0); })";

GLuint link_program() {
    const GLuint program = glCreateProgram();
    for (const auto& [stage, source] :
         {std::pair{GL_VERTEX_SHADER, vertex_source}, {GL_FRAGMENT_SHADER, fragment_source}}) {
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, &source, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    return program;
}

void bind_triangle() {
    const std::array<float, 6> corners{-1, -1, 3, -1, -1, 3};
    GLuint name = 0;
    glGenVertexArrays(1, &name);
    glBindVertexArray(name);
    glGenBuffers(1, &name);
    glBindBuffer(GL_ARRAY_BUFFER, name);
    glBufferData(GL_ARRAY_BUFFER, sizeof(corners), corners.data(), GL_STATIC_DRAW);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
    glEnableVertexAttribArray(0);
}

double bare_ms() {
    const auto context = weft::HeadlessContext::create();
    const std::array<bench::Target, 2> targets{{{side, side}, {side, side}}};
    const GLuint program = link_program();
    const GLint factor = glGetUniformLocation(program, "factor");
    bind_triangle();
    glUseProgram(program);
    glViewport(0, 0, side, side);
    return bench::median_ms(frames, CLOCK_THREAD_CPUTIME_ID, [&] {
        for (int pass = 0; pass < passes; ++pass) {
            glBindFramebuffer(GL_DRAW_FRAMEBUFFER, targets[pass % 2].framebuffer);
            glBindTexture(GL_TEXTURE_2D, targets[1 - pass % 2].texture);
            glUniform3f(factor, 1, 1, 1 - static_cast<float>(pass) * 1e-6F);
            glDrawArrays(GL_TRIANGLES, 0, 3);
        }
        glFinish();
    });
}

double engine_ms(const char* graph) {
    const auto context = weft::HeadlessContext::create();
    // As written, or there would be a few passes left of the thousand.
    weft::Renderer renderer = *weft::Renderer::create(*weft::Pipeline::load(graph, {.optimize = false}));
    int index = 0;
    return bench::median_ms(frames, CLOCK_THREAD_CPUTIME_ID, [&] {
        if (!renderer.render(weft::Frame::at(index++)) || !renderer.finish())
            throw std::runtime_error("a frame failed");
    });
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 2) return 2;
    const double engine = engine_ms(argv[1]);
    std::printf("%f %f\n", engine, bare_ms());
}
