#include "gl/execute/plan_images.h"

#include <algorithm>
#include <stdexcept>

#include "assets/image/pixels.h"
#include "gl/context/numbers.h"
#include "plan/buffers.h"

namespace weft::opengl {
namespace {

enum class Use { none, sampled, needs_surface };

IdVector<Use, Version> uses_of(const Plan& plan) {
    IdVector<Use, Version> uses(plan.versions.size(), Use::none);
    const auto note = [&](Id<Version> version, Use use) { uses[version] = std::max(uses[version], use); };
    for (const Id<Version> root : roots_of(plan)) note(root, Use::needs_surface);
    for (const Step& step : plan.steps) {
        for (const Target* target : targets_of(step)) {
            if (target->over) note(*target->over, Use::needs_surface);
        }
        for (const Access& access : accesses_of(step)) {
            note(access.version,
                 access.by == Barrier::texture_fetch && !access.mipmapped ? Use::sampled : Use::needs_surface);
        }
    }
    return uses;
}

}  // namespace

PlanImages::PlanImages(Device& device, UploadCache& uploads, Memories& memories, const Plan& plan, Schedule& schedule)
    : device_(device),
      memories_(memories),
      plan_(plan),
      schedule_(schedule),
      slots_(plan.slots.size()),
      images_(plan.versions.size()) {
    add_sources(uploads);
    for (const Memory& memory : plan.memories) entries_.push_back(&memories.entry(memory.key));
}

void PlanImages::add_sources(UploadCache& uploads) {
    const IdVector<Use, Version> uses = uses_of(plan_);
    for (const Id<Version> id : plan_.versions.ids()) {
        if (uses[id] == Use::none) continue;
        const Version& version = plan_.versions[id];
        const Format format = version.layout.format;
        if (const auto* supplied = std::get_if<Version::Supplied>(&version.origin)) {
            sources_.push_back({id, uploads.supplied.get({supplied->texture, format}, device_, format),
                                uses[id] == Use::needs_surface});
        } else if (const auto* picture = std::get_if<Version::Picture>(&version.origin)) {
            sources_.push_back({id, uploads.pictures.get({picture->image.get(), format}, device_, format)});
        } else if (std::holds_alternative<Version::Declared>(version.origin)) {
            stocks_.push_back({id});
        }
    }
}

const std::shared_ptr<const Image>& PlanImages::image_of(const Source& source, const SuppliedTextures& textures) const {
    static const auto transparent = std::make_shared<const Image>(blank_image({1, 1}, SampleType::uint8));
    const auto& origin = plan_.versions[source.version].origin;
    if (const auto* picture = std::get_if<Version::Picture>(&origin))
        return picture->image ? picture->image : transparent;
    const SuppliedTexture& given = textures[std::get<Version::Supplied>(origin).texture];
    return given.image || given.host_texture != 0 ? given.image : transparent;
}

bool PlanImages::has_seen(const SuppliedTextures& textures) const {
    return std::ranges::all_of(sources_, [&](const Source& source) { return source.held(image_of(source, textures)); });
}

void PlanImages::load(Source& source, const SuppliedTextures& textures) {
    const std::shared_ptr<const Image>& image = image_of(source, textures);
    if (!source.held(image)) {
        source.last_image = image;
        schedule_.note_change(source.version);
    }
    Found& found = images_[source.version.index];
    if (image) {
        found = Found::on(source.upload->hold(image, plan_.versions[source.version].layout.shape));
        return;
    }
    const GLuint texture =
        textures[std::get<Version::Supplied>(plan_.versions[source.version].origin).texture].host_texture;
    found =
        source.needs_surface ? Found::on(source.upload->copy_host_texture(texture)) : Found{nullptr, Handle{texture}};
}

void PlanImages::load(Stock& stock, const Numbers& numbers) {
    const Version& version = plan_.versions[stock.version];
    if (!refresh(stock.arguments, std::get<Version::Declared>(version.origin).arguments, numbers) && stock.buffer)
        return;
    if (!stock.buffer) stock.buffer = device_.pool.take(version.layout);
    stock.buffer->write(declared_words(plan_, stock.version, numbers));
    images_[stock.version.index] = Found::on(*stock.buffer);
}

void PlanImages::borrow_memories(const Numbers& numbers, bool keep_copies) {
    for (std::size_t i = 0; i < entries_.size(); ++i) {
        const Memory& memory = plan_.memories[i];
        Memories::Entry& entry = *entries_[i];
        if (keep_copies) memories_.keep_copy(entry);
        const auto slot = plan_.slot_of[memory.before];
        if (!slot) {
            entry.image.reset();  // Nothing reads it, and the frame will leave another.
            continue;
        }
        take_from(*slot);
        const ImageLayout& layout = plan_.slots[*slot].layout;
        if (const auto declared = memory.declared) {
            memories_.fit(entry, layout, [&] { return declared_words(plan_, *declared, numbers); });
        } else {
            memories_.fit(entry, layout, floats(memory.initial, numbers));
        }
        slots_[slot->index] = std::move(entry.image);
    }
}

void PlanImages::fill(const SuppliedTextures& textures, const Numbers& numbers) {
    for (Stock& stock : stocks_) load(stock, numbers);
    for (Source& source : sources_) load(source, textures);
    if (!slots_changed_) return;
    for (Id<Slot> slot; slot.index < slots_.size(); ++slot.index) {
        if (!slots_[slot.index]) slots_[slot.index] = device_.pool.take(plan_.slots[slot].layout);
    }
    for (Id<Version> version; version.index < images_.size(); ++version.index) {
        if (const auto slot = plan_.slot_of[version]) images_[version.index] = Found::on(*slots_[slot->index]);
    }
    slots_changed_ = false;
}

void PlanImages::return_memories() {
    for (std::size_t i = 0; i < entries_.size(); ++i) entries_[i]->image = take_from(slot_of(plan_.memories[i].after));
}

void PlanImages::release_scratch() {
    IdVector<bool, Slot> holds_root(slots_.size());
    for (const Id<Version> root : roots_of(plan_)) {
        if (const auto slot = plan_.slot_of[root]) holds_root[*slot] = true;
    }
    for (const Id<Slot> slot : plan_.slots.ids()) {
        if (!holds_root[slot] && !plan_.slots[slot].pinned) take_from(slot);
    }
}

void PlanImages::release_all() {
    for (Stock& stock : stocks_) stock.buffer.reset();
    for (Id<Slot> slot; slot.index < slots_.size(); ++slot.index) take_from(slot);
}

std::uint64_t PlanImages::bytes_held() const {
    std::uint64_t bytes = 0;
    for (const Lease& surface : slots_) bytes += surface ? surface->layout().bytes() : 0;
    for (const Stock& stock : stocks_) bytes += stock.buffer ? stock.buffer->layout().bytes() : 0;
    return bytes;
}

Lease PlanImages::take_from(Id<Slot> slot) {
    schedule_.note_loss(slot);
    slots_changed_ = true;
    return std::move(slots_[slot.index]);
}

Id<Slot> PlanImages::slot_of(Id<Version> version) const {
    if (const auto slot = plan_.slot_of[version]) return *slot;
    throw std::logic_error("a root of the plan has no slot");
}

}  // namespace weft::opengl
