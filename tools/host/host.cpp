// A program with its own window, context and texture, which has Weft draw a graph: weft_host GRAPH [FRAMES]
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include <GLFW/glfw3.h>
#include <weft/context.h>
#include <weft/renderer.h>

namespace {

constexpr weft::Extent size{512, 512};

/// Prints the diagnostics of a Status or a Result, and says whether it succeeded.
bool succeeded(const auto& outcome) {
    for (const weft::Diagnostic& diagnostic : outcome.diagnostics)
        std::fputs(weft::to_text(diagnostic).c_str(), stderr);
    return static_cast<bool>(outcome);
}

GLuint make_sprite() {
    const std::array<GLubyte, 4> yellow{255, 255, 0, 255};
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, yellow.data());
    return texture;
}

void print_middle_pixel() {
    std::array<GLubyte, 4> pixel{};
    glReadPixels(size.width / 2, size.height / 2, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel.data());
    std::printf("The first marker is %d %d %d.\n", pixel[0], pixel[1], pixel[2]);
}

bool run(GLFWwindow* window, const char* graph, int frames) {
    const weft::HostTexture sprite{make_sprite()};
    auto pipeline = weft::Pipeline::load(graph, {.size = size, .inputs = {{"sprite", sprite}}});
    if (!succeeded(pipeline) || !succeeded(pipeline->set_param("tint", {1, 128.0 / 255, 1}))) return false;
    auto renderer = weft::Renderer::create(*std::move(pipeline));
    if (!succeeded(renderer)) return false;

    for (int index = 0; index != frames && !glfwWindowShouldClose(window); ++index) {
        const float angle = static_cast<float>(index) / 60;
        const std::array offsets{0.F, 0.F, 0.6F * std::cos(angle), 0.6F * std::sin(angle)};
        if (!succeeded(renderer->pipeline().set_instances("markers", "a_offset", offsets)) ||
            !succeeded(renderer->render(weft::Frame::at(index))) ||
            !succeeded(renderer->present({.framebuffer = 0, .size = size}))) {
            return false;
        }
        if (index == 0) print_middle_pixel();
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
    return true;
}

GLFWwindow* open_window() {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    const weft::SubnormalFlush flush;
    return glfwCreateWindow(size.width, size.height, "A host of Weft", nullptr, nullptr);
}

}  // namespace

int main(int argc, char** argv) {
    if (argc < 2 || !glfwInit()) {
        std::fputs("usage: weft_host GRAPH [FRAMES], on a display\n", stderr);
        return 2;
    }
    GLFWwindow* window = open_window();
    glfwMakeContextCurrent(window);
    const bool ran = window && run(window, argv[1], argc > 2 ? std::atoi(argv[2]) : -1);
    glfwTerminate();
    return ran ? 0 : 1;
}
