#include "gl/context/debug.h"

#include "gl/context/capabilities.h"

namespace weft::opengl {
namespace {

void GL_APIENTRY forward(GLenum source, GLenum type, GLuint, GLenum, GLsizei, const GLchar* message,
                         const void* listener) {
    // A shader that fails is its author's mistake, and becomes a diagnostic.
    if (source == GL_DEBUG_SOURCE_SHADER_COMPILER) return;
    if (type != GL_DEBUG_TYPE_ERROR && type != GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR) return;
    reinterpret_cast<DebugListener>(const_cast<void*>(listener))(message);
}

}  // namespace

bool listen_for_misuse(DebugListener listener) {
    if (!query_capabilities().debug_output) return false;
    glDebugMessageCallback(forward, reinterpret_cast<const void*>(listener));
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    return true;
}

}  // namespace weft::opengl
