#pragma once

#include "gl/context/capabilities.h"
#include "gl/context/host_state.h"
#include "gl/context/state_cache.h"
#include "gl/resources/resource_pool.h"
#include "gl/resources/samplers.h"

namespace weft::opengl {

/// A Device is the current context, as every part of one Executor sees it.
struct Device {
    const Capabilities capabilities = query_capabilities();
    StateCache state;
    Footprint footprint;
    Samplers samplers{capabilities};
    ResourcePool pool{state, capabilities};
    Lease tiny_stencil;
    /// This tracks the draws that write the host's textures, which Weft cannot tell apart.
    QueuedDraws host_draws{capabilities};

    /// Adds the stencil test to the footprint.
    void note_stencil_test() {
        if (!tiny_stencil) tiny_stencil = pool.take(ImageLayout{Format::depth24_stencil8, {1, 1}});
        footprint.stencil_framebuffer = tiny_stencil->image().framebuffer(state).name;
    }
};

}  // namespace weft::opengl
