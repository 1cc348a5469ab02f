#include "gl/context/api.h"

#if __has_include(<glbinding/glbinding.h>)
#include <glbinding/glbinding.h>
#else
#include <glbinding/Binding.h>
#endif

#include "platform/headless.h"

namespace weft::opengl {

void bind_functions() {
    // Under GLVND an entry point serves every context, GLX or EGL, so one table of them is enough.
    constexpr glbinding::ContextHandle any_context = 0;
#if __has_include(<glbinding/glbinding.h>)
    glbinding::initialize(any_context, find_function, false, false);
    glbinding::useContext(any_context);
#else
    glbinding::Binding::initialize(any_context, false, false);
    glbinding::Binding::useContext(any_context);
#endif
}

}  // namespace weft::opengl
