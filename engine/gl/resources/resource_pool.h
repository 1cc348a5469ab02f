#pragma once

#include <map>
#include <memory>
#include <vector>

#include "gl/resources/gpu_resource.h"

namespace weft::opengl {

/// Allocating a texture is expensive, and plans that take turns need much the same ones. The pool lends images and
/// buffers, and keeps a bounded number that came back, with the framebuffers that join them.
class ResourcePool {
public:
    struct GiveBack {
        ResourcePool* pool = nullptr;
        void operator()(GpuResource* resource) const noexcept;
    };
    /// It must not outlive the pool. Dropping one calls no OpenGL.
    using Lease = std::unique_ptr<GpuResource, GiveBack>;

    ResourcePool(StateCache& state, const Capabilities& capabilities) : state_(state), capabilities_(capabilities) {}

    /// Its contents are undefined.
    Lease take(const Layout& layout);
    /// Returns the framebuffer of some lent resources: colours in order, then any depth.
    Handle framebuffer(std::span<const Surface> targets);
    /// Counts a frame, and deletes the resources that have waited too long or that pass the budget.
    void end_frame();

private:
    struct Idle {
        std::unique_ptr<GpuResource> resource;
        std::uint64_t since;
    };
    /// This has the serial number of each target's texture, with the part of it that is drawn to.
    using Serials = std::array<std::pair<std::uint32_t, ImagePart>, most_color_targets + 1>;

    void trim();

    StateCache& state_;
    const Capabilities& capabilities_;
    std::vector<Idle> idle_;  ///< The longest idle comes first. It has room for all that exist.
    std::size_t resource_count_ = 0;
    std::uint64_t idle_bytes_ = 0;
    std::uint64_t frame_ = 0;
    std::map<Serials, Framebuffer> framebuffers_;
};

using Lease = ResourcePool::Lease;

}  // namespace weft::opengl
