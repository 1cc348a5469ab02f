#pragma once

namespace weft::opengl {

using Function = void (*)();

/// Looks up an OpenGL function. Under GLVND, the address serves every context, whether of GLX or of EGL.
Function find_function(const char* name);

}  // namespace weft::opengl
