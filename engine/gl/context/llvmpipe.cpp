#include "gl/context/llvmpipe.h"

#include <utility>

namespace weft::opengl {

void QueuedDraws::wait() {
    if (std::exchange(any_, false)) glFinish();
}

void attach_unused_stencil(Extent size, std::optional<Object<Kind::renderbuffer>>& stencil) {
    if (!stencil) {
        Object<Kind::renderbuffer> made;
        // Nothing else in Weft binds a renderbuffer, so HostState does not save the host's.
        const auto bound = static_cast<GLuint>(get_integer(GL_RENDERBUFFER_BINDING));
        glBindRenderbuffer(GL_RENDERBUFFER, made.name());
        glRenderbufferStorage(GL_RENDERBUFFER, GL_STENCIL_INDEX8, size.width, size.height);
        glBindRenderbuffer(GL_RENDERBUFFER, bound);
        check_allocation("a stencil buffer", size.area());
        stencil = std::move(made);
    }
    glFramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, GL_STENCIL_ATTACHMENT, GL_RENDERBUFFER, stencil->name());
}

}  // namespace weft::opengl
