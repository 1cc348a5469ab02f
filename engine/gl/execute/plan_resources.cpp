#include "gl/execute/plan_resources.h"

#include <algorithm>
#include <stdexcept>

#include "assets/image/pixels.h"
#include "gl/context/numbers.h"
#include "plan/buffers.h"

namespace weft::opengl {
namespace {

/// A Demand says what a plan's steps need of one version.
struct Demand {
    bool read = false;
    bool needs_copy = false;  ///< It is more than sampled as it is, so a host's texture would not do.
};

IdVector<Demand, Version> demands_of(const Plan& plan) {
    IdVector<Demand, Version> demands(plan.versions.size());
    for (const Id<Version> root : roots_of(plan)) demands[root] = {true, true};
    for (const Step& step : plan.steps) {
        for (const Target* target : targets_of(step)) {
            if (target->over) demands[*target->over] = {true, true};
        }
        for (const Access& access : accesses_of(step)) {
            demands[access.version].read = true;
            demands[access.version].needs_copy |= access.by != Barrier::texture_fetch || access.mipmapped;
        }
    }
    return demands;
}

}  // namespace

PlanResources::PlanResources(Device& device, UploadCache& uploads, Memories& memories, const Plan& plan,
                             Schedule& schedule)
    : device_(device),
      memories_(memories),
      plan_(plan),
      schedule_(schedule),
      slots_(plan.slots.size()),
      images_(plan.versions.size()),
      buffers_(plan.versions.size()) {
    add_sources(uploads);
    for (const Memory& memory : plan.memories) entries_.push_back(&memories.entry(memory.key));
}

void PlanResources::add_sources(UploadCache& uploads) {
    const IdVector<Demand, Version> demands = demands_of(plan_);
    for (const Id<Version> id : plan_.versions.ids()) {
        if (!demands[id].read) continue;
        const Version& version = plan_.versions[id];
        if (std::holds_alternative<Version::Declared>(version.origin)) declared_buffers_.push_back({id});
        if (version.layout.is_buffer()) continue;
        const Format format = version.layout.image().format;
        if (const auto* supplied = std::get_if<Version::Supplied>(&version.origin)) {
            sources_.push_back(
                {id, uploads.supplied.get({supplied->texture, format}, device_, format), demands[id].needs_copy});
        } else if (const auto* picture = std::get_if<Version::Picture>(&version.origin)) {
            sources_.push_back({id, uploads.pictures.get({picture->image.get(), format}, device_, format)});
        }
    }
}

const std::shared_ptr<const Image>& PlanResources::image_of(const Source& source,
                                                            const SuppliedTextures& textures) const {
    static const auto transparent = std::make_shared<const Image>(blank_image({1, 1}, SampleType::uint8));
    const auto& origin = plan_.versions[source.version].origin;
    if (const auto* picture = std::get_if<Version::Picture>(&origin))
        return picture->image ? picture->image : transparent;
    const SuppliedTexture& given = textures[std::get<Version::Supplied>(origin).texture];
    return given.image || given.host_texture != 0 ? given.image : transparent;
}

bool PlanResources::has_seen(const SuppliedTextures& textures) const {
    return std::ranges::all_of(sources_,
                               [&](const Source& source) { return source.last_had(image_of(source, textures)); });
}

void PlanResources::load(Source& source, const SuppliedTextures& textures) {
    const std::shared_ptr<const Image>& image = image_of(source, textures);
    if (!source.last_had(image)) {
        source.last_image = image;
        schedule_.note_change(source.version);
    }
    Found& found = images_[source.version.index];
    if (image) {
        found = Found::on(source.upload->hold(image, plan_.versions[source.version].layout.image().shape));
        return;
    }
    const GLuint texture =
        textures[std::get<Version::Supplied>(plan_.versions[source.version].origin).texture].host_texture;
    found = source.needs_copy ? Found::on(source.upload->copy_host_texture(texture)) : Found{nullptr, Handle{texture}};
}

void PlanResources::load(DeclaredBuffer& declared, const Numbers& numbers) {
    const Version& version = plan_.versions[declared.version];
    if (!refresh(declared.arguments, std::get<Version::Declared>(version.origin).arguments, numbers) && declared.buffer)
        return;
    if (!declared.buffer) declared.buffer = device_.pool.take(version.layout);
    declared.buffer->buffer().write(declared_words(plan_, declared.version, numbers));
    buffers_[declared.version.index] = &declared.buffer->buffer();
}

void PlanResources::borrow_memories(const Numbers& numbers, bool keep_copies) {
    for (std::size_t i = 0; i < entries_.size(); ++i) {
        const Memory& memory = plan_.memories[i];
        Memories::Entry& entry = *entries_[i];
        if (keep_copies) memories_.keep_copy(entry);
        if (numbers[memory.reset] != 0) entry.resource.reset();
        const auto slot = plan_.slot_of[memory.before];
        if (!slot) {
            entry.resource.reset();  // Nothing reads it, and the frame will leave another.
            continue;
        }
        take_from(*slot);
        const Layout& layout = plan_.slots[*slot].layout;
        if (const auto* declared = std::get_if<Id<Version>>(&memory.initial)) {
            memories_.fit(entry, std::get<BufferLayout>(layout),
                          [&] { return declared_words(plan_, *declared, numbers); });
        } else {
            memories_.fit(entry, layout.image(), clear_value(std::get<std::array<Scalar, 4>>(memory.initial), numbers));
        }
        slots_[slot->index] = std::move(entry.resource);
    }
}

void PlanResources::fill(const SuppliedTextures& textures, const Numbers& numbers) {
    for (DeclaredBuffer& declared : declared_buffers_) load(declared, numbers);
    for (Source& source : sources_) load(source, textures);
    if (!slots_changed_) return;
    for (Id<Slot> slot; slot.index < slots_.size(); ++slot.index) {
        if (!slots_[slot.index]) slots_[slot.index] = device_.pool.take(plan_.slots[slot].layout);
    }
    for (Id<Version> version; version.index < images_.size(); ++version.index) {
        const auto slot = plan_.slot_of[version];
        if (!slot) continue;
        GpuResource* resource = slots_[slot->index].get();
        buffers_[version.index] = std::get_if<GpuBuffer>(resource);
        if (auto* texture = std::get_if<GpuImage>(resource)) images_[version.index] = Found::on(*texture);
    }
    for (const auto& [version, part] : plan_.part_of) images_[version.index].part = part;
    slots_changed_ = false;
}

void PlanResources::return_memories() {
    for (std::size_t i = 0; i < entries_.size(); ++i)
        entries_[i]->resource = take_from(slot_of(plan_.memories[i].after));
}

void PlanResources::release_scratch() {
    IdVector<bool, Slot> holds_root(slots_.size());
    for (const Id<Version> root : roots_of(plan_)) {
        if (const auto slot = plan_.slot_of[root]) holds_root[*slot] = true;
    }
    for (const Id<Slot> slot : plan_.slots.ids()) {
        if (!holds_root[slot] && !plan_.slots[slot].pinned) take_from(slot);
    }
}

void PlanResources::release_all() {
    for (DeclaredBuffer& declared : declared_buffers_) declared.buffer.reset();
    for (Id<Slot> slot; slot.index < slots_.size(); ++slot.index) take_from(slot);
}

std::uint64_t PlanResources::allocated_bytes() const {
    std::uint64_t bytes = 0;
    for (const Lease& resource : slots_) bytes += resource ? resource->layout().bytes() : 0;
    for (const DeclaredBuffer& declared : declared_buffers_)
        bytes += declared.buffer ? declared.buffer->layout().bytes() : 0;
    return bytes;
}

Lease PlanResources::take_from(Id<Slot> slot) {
    schedule_.note_loss(slot);
    slots_changed_ = true;
    return std::move(slots_[slot.index]);
}

Id<Slot> PlanResources::slot_of(Id<Version> version) const {
    if (const auto slot = plan_.slot_of[version]) return *slot;
    throw std::logic_error("a root of the plan has no slot");
}

}  // namespace weft::opengl
