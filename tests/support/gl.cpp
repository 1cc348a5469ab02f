#include "support/gl.h"

#include <stdexcept>
#include <string>

#include <doctest/doctest.h>

#include "gl/context/capabilities.h"
#include "weft/context.h"

namespace weft::test {
namespace {

using namespace opengl;

void GL_APIENTRY fail_on_misuse(GLenum source, GLenum type, GLuint, GLenum, GLsizei, const GLchar* message,
                                const void*) {
    // A shader that fails is its author's mistake, and becomes a diagnostic.
    if (source == GL_DEBUG_SOURCE_SHADER_COMPILER) return;
    if (type == GL_DEBUG_TYPE_ERROR || type == GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR)
        FAIL_CHECK("OpenGL: " << std::string(message));
}

HeadlessContext make_context() {
    Result<HeadlessContext> context = HeadlessContext::create();
    if (!context.value) throw std::runtime_error(to_text(context.diagnostics.front(), false));
    if (!query_capabilities().debug_output) throw std::runtime_error("the tests need a driver with KHR_debug");
    glDebugMessageCallback(fail_on_misuse, nullptr);
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    return std::move(*context.value);
}

}  // namespace

void require_gl() { static const HeadlessContext context = make_context(); }

double filtering_error() {
    require_gl();
    return opengl::query_capabilities().renderer.starts_with("llvmpipe") ? 0 : 1.0 / 256;
}

}  // namespace weft::test
