#pragma once

namespace weft::opengl {

using Function = void (*)();

/// Looks up an OpenGL function. Under GLVND, the address serves every context, whether of GLX or of EGL.
Function find_function(const char* name);

/// Returns whether this thread's context is a HeadlessContext, whose state no host relies on.
bool headless_context_is_current();

}  // namespace weft::opengl
