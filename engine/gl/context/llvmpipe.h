#pragma once

#include <optional>

#include "gl/context/capabilities.h"
#include "gl/context/object.h"
#include "weft/image.h"

/// These work around the faults of Mesa's llvmpipe, in which correct OpenGL gives wrong pixels. Mesa 22.3 and 25.0 were
/// read for them. Each way is itself plain OpenGL that changes no result, so it is taken in every release of llvmpipe.
namespace weft::opengl {

/// Remembers whether the driver may still be running draws that use one image or buffer.
///
/// llvmpipe queues the pixel work of draws for its own threads, and does all else at once on the caller's: read-backs,
/// copies, compute shaders, and the stages before the fragment's. It should first wait for the queued draws that
/// conflict, but it misses two kinds:
/// - It looks only at the first draw that it finds using an image. If one pass samples `a` and a later one draws to
///   it, llvmpipe finds the harmless read, and a copy of `a` gets the old pixels.
/// - It does not look for a buffer that was made as a vertex buffer, so one can be overwritten while fragment shaders
///   are still reading it.
///
/// So Weft waits for itself, in the places where llvmpipe means to. On other drivers this does nothing.
class QueuedDraws {
public:
    explicit QueuedDraws(const Capabilities& capabilities) : tracked_(capabilities.llvmpipe) {}

    /// Says that a draw writes the image, or reads the buffer in its fragment shader.
    void add() { any_ = tracked_; }
    /// Waits for the draws that were added since the last wait, if there are any.
    void wait();

private:
    bool tracked_;
    bool any_ = false;
};

/// Keeps llvmpipe's "linear" rasteriser away from the bound draw framebuffer, which has one `rgba8` target.
///
/// That rasteriser is made for compositing windows. It takes shaders that only multiply textures and uniforms, and runs
/// them in 8-bit fixed point, with each uniform cut down to 8 bits. In Mesa 25.0 it also reads every uniform from the
/// place of the first, so `color = matrix[3]` gives `matrix[0]`. It is never used where there is a depth or stencil
/// buffer, so this attaches a stencil buffer that nothing tests. The caller keeps it as long as the framebuffer.
/// One buffer can serve several framebuffers, so it is made only if `stencil` is empty.
void attach_unused_stencil(Extent size, std::optional<Object<Kind::renderbuffer>>& stencil);

}  // namespace weft::opengl
