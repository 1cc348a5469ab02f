#pragma once

#include <glbinding/gl/bitfield.h>
#include <glbinding/gl/enum.h>
#include <glbinding/gl/functions.h>
#include <glbinding/gl/types.h>
#include <glbinding/gl/values.h>

/// This namespace holds the executor's parts. Nothing outside this folder needs them.
namespace weft::opengl {

using namespace ::gl;

/// Lets this thread call OpenGL. Each function is looked up when it is first called.
void bind_functions();

inline GLint get_integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

inline void set_enabled(GLenum capability, bool on) { on ? glEnable(capability) : glDisable(capability); }

/// Returns the nth of a sequence of names, such as GL_TEXTURE0 and those after it.
inline GLenum nth(GLenum first, std::size_t n) { return static_cast<GLenum>(static_cast<std::size_t>(first) + n); }

}  // namespace weft::opengl
