#pragma once

#include "gl/execute/schedule.h"
#include "gl/executor.h"
#include "gl/resources/memories.h"
#include "gl/resources/upload.h"

namespace weft::opengl {

using SuppliedTextures = IdVector<SuppliedTexture, Texture>;

/// A plan refers only to versions. PlanResources finds the texture or buffer that holds each of them in this frame: a
/// slot's comes from the pool or from a Memory, and an input's from an upload. It tells the plan's Schedule when one
/// changes or is lost, so that the steps which depend on it run again.
class PlanResources {
public:
    PlanResources(Device& device, UploadCache& uploads, Memories& memories, const Plan& plan, Schedule& schedule);

    /// Returns whether the textures that the plan uses have the pixels that they had in its last frame.
    bool has_seen(const SuppliedTextures& textures) const;
    /// Moves the Memories' resources into the slots that start a frame with them.
    void borrow_memories(const Numbers& numbers, bool keep_copies);
    /// Uploads what is new, and gives a resource to each slot that lacks one.
    void fill(const SuppliedTextures& textures, const Numbers& numbers);
    /// Hands each Memory the resource that ended the frame with it.
    void return_memories();

    /// Returns to the pool the resources that hold nothing for a later frame.
    void release_scratch();
    void release_all();
    std::uint64_t allocated_bytes() const;

    /// Every image has one, but for a host's texture that is sampled where it is.
    GpuImage& image(Id<Version> version) const { return *images_[version.index].image; }
    /// Returns where a 2D version is, which may be one part of its image.
    Surface surface(Id<Version> version) const { return {image(version), images_[version.index].part}; }
    GpuBuffer& buffer(Id<Version> version) const { return *buffers_[version.index]; }
    bool is_buffer(Id<Version> version) const { return buffers_[version.index] != nullptr; }
    Handle texture(Id<Version> version) const { return images_[version.index].texture; }
    /// Returns the queued draws of the version's image, or the host's if it is a host's texture.
    QueuedDraws& queued_draws(Id<Version> version) const {
        return images_[version.index].image ? image(version).queued_draws() : device_.host_draws;
    }

private:
    struct Found {
        GpuImage* image = nullptr;
        Handle texture;
        ImagePart part;

        static Found on(GpuImage& ours) { return {&ours, ours.texture()}; }
    };
    /// A Source is a Supplied version or a Picture.
    struct Source {
        Id<Version> version;
        std::shared_ptr<Upload> upload;
        /// It is more than sampled as it is, so a host's texture must be copied.
        bool needs_copy = false;
        /// This is what it held in the plan's last frame, unless that was a host's texture.
        std::weak_ptr<const Image> last_image;

        bool last_had(const std::shared_ptr<const Image>& image) const { return image && last_image.lock() == image; }
    };

    /// A DeclaredBuffer is a Declared version, with the numbers that it was filled from.
    struct DeclaredBuffer {
        Id<Version> version;
        Lease buffer;
        std::vector<double> arguments;
    };

    void add_sources(UploadCache& uploads);
    void load(DeclaredBuffer& declared, const Numbers& numbers);
    /// Returns null for a host's texture.
    const std::shared_ptr<const Image>& image_of(const Source& source, const SuppliedTextures& textures) const;
    void load(Source& source, const SuppliedTextures& textures);
    Lease take_from(Id<Slot> slot);
    Id<Slot> slot_of(Id<Version> version) const;

    Device& device_;
    Memories& memories_;
    const Plan& plan_;
    Schedule& schedule_;

    std::vector<Source> sources_;
    std::vector<DeclaredBuffer> declared_buffers_;
    std::vector<Memories::Entry*> entries_;  ///< There is one for each of the plan's memories.
    std::vector<Lease> slots_;
    bool slots_changed_ = true;
    std::vector<Found> images_;  ///< Both of these have an entry for each version, which only one of them fills.
    std::vector<GpuBuffer*> buffers_;
};

}  // namespace weft::opengl
