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
    /// Someone is waiting for this call's shaders to compile, which matters more than how fast they then run.
    bool hurries_compiler = false;

    /// Sets the state for drawing to that many colour targets.
    ///
    /// If a draw overwrites one target, llvmpipe compiles its fragment shader twice, the second time for the blocks of
    /// pixels that are wholly covered. A logic operation rules that out, and so halves the wait.
    void set_raster(const RasterState& raster, const Numbers& numbers, std::size_t colors) {
        state.set_raster(raster, numbers);
        state.set_logic_copy(hurries_compiler && capabilities.llvmpipe && colors == 1 && !raster.blend.enabled());
    }

    /// Adds the stencil test to the footprint.
    void note_stencil_test() {
        if (!tiny_stencil) tiny_stencil = pool.take(ImageLayout{Format::depth24_stencil8, {1, 1}});
        footprint.stencil_framebuffer = tiny_stencil->image().framebuffer(state).name;
    }
};

}  // namespace weft::opengl
