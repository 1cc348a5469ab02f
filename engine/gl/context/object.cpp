#include "gl/context/object.h"

#include <atomic>

#include <fmt/format.h>

#include "base/codes.h"

namespace weft::opengl {
namespace {

std::atomic<std::uint32_t> last_serial;
std::atomic<std::size_t> living;

}  // namespace

std::size_t living_objects() { return living; }

Handle create_object(Kind kind, GLenum shader_stage) {
    GLuint name = 0;
    switch (kind) {
        case Kind::buffer: glGenBuffers(1, &name); break;
        case Kind::framebuffer: glGenFramebuffers(1, &name); break;
        case Kind::program: name = glCreateProgram(); break;
        case Kind::query: glGenQueries(1, &name); break;
        case Kind::renderbuffer: glGenRenderbuffers(1, &name); break;
        case Kind::sampler: glGenSamplers(1, &name); break;
        case Kind::shader: name = glCreateShader(shader_stage); break;
        case Kind::texture: glGenTextures(1, &name); break;
        case Kind::vertex_array: glGenVertexArrays(1, &name); break;
    }
    ++living;
    return {name, ++last_serial};
}

void delete_object(Kind kind, Handle handle) {
    switch (kind) {
        case Kind::buffer: glDeleteBuffers(1, &handle.name); break;
        case Kind::framebuffer: glDeleteFramebuffers(1, &handle.name); break;
        case Kind::program: glDeleteProgram(handle.name); break;
        case Kind::query: glDeleteQueries(1, &handle.name); break;
        case Kind::renderbuffer: glDeleteRenderbuffers(1, &handle.name); break;
        case Kind::sampler: glDeleteSamplers(1, &handle.name); break;
        case Kind::shader: glDeleteShader(handle.name); break;
        case Kind::texture: glDeleteTextures(1, &handle.name); break;
        case Kind::vertex_array: glDeleteVertexArrays(1, &handle.name); break;
    }
    --living;
}

void check_allocation(std::string_view what, std::uint64_t bytes) {
    // A host's errors may be queued before ours. There is a flag for each kind, and a lost context never runs dry.
    constexpr int kinds_of_error = 8;
    for (int i = 0; i < kinds_of_error; ++i) {
        const GLenum error = glGetError();
        if (error == GL_NO_ERROR) return;
        if (error != GL_OUT_OF_MEMORY) continue;
        throw Failure(code::out_of_memory, {},
                      fmt::format("the OpenGL driver has no memory for {} ({} MiB)", what, (bytes + 0xfffff) >> 20),
                      "use a smaller size, a narrower format, or fewer samples or instances");
    }
}

}  // namespace weft::opengl
