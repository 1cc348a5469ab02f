#pragma once

#include "gl/capabilities.h"
#include "gl/host_state.h"
#include "gl/samplers.h"
#include "gl/state_cache.h"
#include "gl/surface_pool.h"

namespace weft::opengl {

/// The current context, as every part of one Executor sees it.
struct Device {
    const Capabilities capabilities = query_capabilities();
    StateCache state;
    Footprint footprint;
    Samplers samplers;
    SurfacePool pool{state, capabilities};
};

}  // namespace weft::opengl
