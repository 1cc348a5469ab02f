#include "gl/resources/resource_pool.h"

#include <algorithm>

namespace weft::opengl {
namespace {

/// This is enough for plans that take turns to find their resources waiting, and for a resized window's to go soon.
constexpr std::uint64_t spare_byte_budget = std::uint64_t{256} << 20;
constexpr std::uint64_t idle_frame_limit = 8;

}  // namespace

void ResourcePool::GiveBack::operator()(GpuResource* resource) const noexcept {
    pool->idle_bytes_ += resource->layout().bytes();
    pool->idle_.push_back({std::unique_ptr<GpuResource>(resource), pool->frame_});
}

Lease ResourcePool::take(const Layout& layout) {
    const auto found =
        std::find_if(idle_.rbegin(), idle_.rend(), [&](const Idle& idle) { return idle.resource->layout() == layout; });
    std::unique_ptr<GpuResource> resource;
    if (found != idle_.rend()) {
        resource = std::move(found->resource);
        if (!layout.is_buffer()) resource->image().touch();
        idle_.erase(std::next(found).base());
        idle_bytes_ -= layout.bytes();
    } else {
        trim();
        if (idle_.capacity() <= resource_count_) idle_.reserve(2 * resource_count_ + 1);
        resource = layout.is_buffer() ? std::make_unique<GpuResource>(std::in_place_type<GpuBuffer>, capabilities_,
                                                                      std::get<BufferLayout>(layout))
                                      : std::make_unique<GpuResource>(std::in_place_type<GpuImage>, state_,
                                                                      capabilities_, layout.image());
        ++resource_count_;
    }
    return {resource.release(), GiveBack{this}};
}

Handle ResourcePool::framebuffer(std::span<const Surface> targets) {
    if (targets.size() == 1) return targets[0].framebuffer(state_);
    Serials key{};
    for (std::size_t i = 0; i < targets.size(); ++i) key.at(i) = {targets[i].image->texture().serial, targets[i].part};
    auto found = framebuffers_.find(key);
    if (found == framebuffers_.end()) {
        std::vector<Attached> images;
        images.reserve(targets.size());
        for (const auto& [image, part] : targets)
            images.push_back({image->texture(), image->layout().format, part, image->layout().shape});
        found = framebuffers_.emplace(key, make_framebuffer(state_, images)).first;
    }
    return found->second.handle();
}

void ResourcePool::end_frame() {
    ++frame_;
    trim();
}

void ResourcePool::trim() {
    auto kept = idle_.begin();
    for (; kept != idle_.end() && (idle_bytes_ > spare_byte_budget || frame_ - kept->since > idle_frame_limit);
         ++kept) {
        if (const auto* image = std::get_if<GpuImage>(kept->resource.get())) {
            std::erase_if(framebuffers_, [&](const auto& entry) {
                return std::ranges::count(entry.first, image->texture().serial, &Serials::value_type::first) > 0;
            });
        }
        idle_bytes_ -= kept->resource->layout().bytes();
        --resource_count_;
    }
    idle_.erase(idle_.begin(), kept);
}

}  // namespace weft::opengl
