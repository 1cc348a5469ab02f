#include "gl/resources/surface_pool.h"

#include <algorithm>

namespace weft::opengl {
namespace {

/// Enough for plans that take turns to find their surfaces waiting, and for a resized window's to go soon.
constexpr std::uint64_t spare_byte_budget = std::uint64_t{256} << 20;
constexpr std::uint64_t idle_frame_limit = 8;

}  // namespace

void SurfacePool::GiveBack::operator()(Surface* surface) const noexcept {
    pool->idle_bytes_ += surface->layout().bytes();
    pool->idle_.push_back({std::unique_ptr<Surface>(surface), pool->frame_});
}

Lease SurfacePool::take(const ImageLayout& layout) {
    const auto found =
        std::find_if(idle_.rbegin(), idle_.rend(), [&](const Idle& idle) { return idle.surface->layout() == layout; });
    std::unique_ptr<Surface> surface;
    if (found != idle_.rend()) {
        surface = std::move(found->surface);
        surface->touch();
        idle_.erase(std::next(found).base());
        idle_bytes_ -= layout.bytes();
    } else {
        trim();
        if (idle_.capacity() <= surface_count_) idle_.reserve(2 * surface_count_ + 1);
        surface = std::make_unique<Surface>(state_, capabilities_, layout);
        ++surface_count_;
    }
    return {surface.release(), GiveBack{this}};
}

Handle SurfacePool::framebuffer(std::span<Surface* const> targets) {
    if (targets.size() == 1) return targets[0]->framebuffer(state_);
    Serials key{};
    for (std::size_t i = 0; i < targets.size(); ++i) key.at(i) = targets[i]->texture().serial;
    auto found = framebuffers_.find(key);
    if (found == framebuffers_.end()) {
        std::vector<Attached> images;
        for (const Surface* target : targets) images.push_back({target->texture(), target->layout().format});
        found = framebuffers_.emplace(key, make_framebuffer(state_, images)).first;
    }
    return found->second.handle();
}

void SurfacePool::end_frame() {
    ++frame_;
    trim();
}

void SurfacePool::trim() {
    auto kept = idle_.begin();
    for (; kept != idle_.end() && (idle_bytes_ > spare_byte_budget || frame_ - kept->since > idle_frame_limit);
         ++kept) {
        const std::uint32_t serial = kept->surface->texture().serial;
        std::erase_if(framebuffers_, [&](const auto& entry) {
            return serial != 0 && std::find(entry.first.begin(), entry.first.end(), serial) != entry.first.end();
        });
        idle_bytes_ -= kept->surface->layout().bytes();
        --surface_count_;
    }
    idle_.erase(idle_.begin(), kept);
}

}  // namespace weft::opengl
