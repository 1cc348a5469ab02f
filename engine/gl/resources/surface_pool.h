#pragma once

#include <map>
#include <memory>
#include <vector>

#include "gl/resources/surface.h"

namespace weft::opengl {

/// Lends surfaces, and keeps a bounded number that came back, with the framebuffers that join them.
class SurfacePool {
public:
    struct GiveBack {
        SurfacePool* pool = nullptr;
        void operator()(Surface* surface) const noexcept;
    };
    /// It must not outlive the pool. Dropping one calls no OpenGL.
    using Lease = std::unique_ptr<Surface, GiveBack>;

    SurfacePool(StateCache& state, const Capabilities& capabilities) : state_(state), capabilities_(capabilities) {}

    /// Its contents are undefined.
    Lease take(const ImageLayout& layout);
    /// The framebuffer of some lent surfaces: colours in order, then any depth.
    Handle framebuffer(std::span<Surface* const> targets);
    /// Counts a frame, and deletes the surfaces that have waited too long or that pass the budget.
    void end_frame();

private:
    struct Idle {
        std::unique_ptr<Surface> surface;
        std::uint64_t since;
    };
    using Serials = std::array<std::uint32_t, most_color_targets + 1>;

    void trim();

    StateCache& state_;
    const Capabilities& capabilities_;
    std::vector<Idle> idle_;  ///< The longest idle first. It has room for all that exist.
    std::size_t surface_count_ = 0;
    std::uint64_t idle_bytes_ = 0;
    std::uint64_t frame_ = 0;
    std::map<Serials, Framebuffer> framebuffers_;
};

using Lease = SurfacePool::Lease;

}  // namespace weft::opengl
