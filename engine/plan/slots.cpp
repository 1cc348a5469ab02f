#include "plan/slots.h"

#include <algorithm>
#include <limits>
#include <map>
#include <tuple>

namespace weft {
namespace {

constexpr int forever = std::numeric_limits<int>::max();

class SlotAssigner {
public:
    SlotAssigner(Plan& plan, Sharing sharing)
        : plan_(plan), sharing_(sharing), last_use_(plan.versions.size(), -1), pinned_(plan.versions.size()) {}

    void run() {
        plan_.slots = {};
        plan_.slot_of = IdVector<std::optional<Id<Slot>>, Version>(plan_.versions.size());
        find_last_uses();
        place_parts();
        for (const Memory& memory : plan_.memories) allocate(memory.before);
        for (const Memory& memory : plan_.memories) release_if_done(memory.before, -1);
        for (int index = 0; index < std::ssize(plan_.steps); ++index) assign(plan_.steps[index], index);
    }

private:
    using Pool = std::pair<const Writable*, std::variant<ImageLayout, BufferLayout>>;

    void find_last_uses() {
        for (int index = 0; index < std::ssize(plan_.steps); ++index) {
            for (const Id<Version> version : read_by(plan_.steps[index])) last_use_[version] = index;
        }
        for (const Id<Version> root : roots_of(plan_)) last_use_[root] = forever;
        for (const Id<Version> version : plan_.pinned) {
            last_use_[version] = forever;
            pinned_[version] = true;
        }
    }

    void place_parts() {
        plan_.part_of.clear();
        IdVector<int, Version> readers(plan_.versions.size());
        IdVector<const Target*, Version> drawn_as(plan_.versions.size());
        for (const Step& step : plan_.steps) {
            for (const Id<Version> version : read_by(step)) ++readers[version];
            if (const auto* render = std::get_if<Render>(&step.work)) {
                for (const Target* target : targets_of(*render)) drawn_as[target->result] = target;
            }
        }
        for (const Step& step : plan_.steps) {
            const auto* gather = std::get_if<Gather>(&step.work);
            // What it is drawn over takes the whole slot until then.
            if (!gather || gather->target.over) continue;
            const ImageLayout& whole = plan_.versions[gather->target.result].layout.image();
            for (const Gather::Piece& piece : gather->pieces) {
                const auto can_place = [&](Id<Version> part) {
                    return drawn_as[part] && readers[part] == 1 && last_use_[part] != forever &&
                           plan_.versions[part].layout.image() == whole.part_at(piece.to.level);
                };
                for (auto part = piece.source; part && can_place(*part); part = drawn_as[*part]->over) {
                    plan_.part_of[*part] = piece.to;
                    whole_of_[*part] = gather->target.result;
                    last_use_[*part] = forever;  // The slot is not its own to release.
                }
            }
        }
    }

    void assign(const Step& step, int index) {
        const std::vector<Id<Version>> sampled = sampled_by(step);
        for (const Target* target : targets_of(step)) {
            if (const auto whole = whole_of_.find(target->result); whole != whole_of_.end()) {
                if (!plan_.slot_of[whole->second]) allocate(whole->second);
                plan_.slot_of[target->result] = plan_.slot_of[whole->second];
                continue;
            }
            if (target->over && std::ranges::count(sampled, *target->over) == 0)
                hand_over(*target->over, target->result, index);
        }
        const std::vector<Id<Version>> written = written_by(step);
        for (const Id<Version> version : written) {
            if (!plan_.slot_of[version]) allocate(version);
        }
        for (const Id<Version> version : read_by(step)) release_if_done(version, index);
        for (const Id<Version> version : written) release_if_done(version, index);
    }

    /// Lets a step draw in place, if it is the last to need what it draws over.
    void hand_over(Id<Version> old, Id<Version> result, int index) {
        if (!plan_.slot_of[old] || last_use_[old] != index || pinned_[result] ||
            plan_.versions[old].layout != plan_.versions[result].layout)
            return;
        plan_.slot_of[result] = plan_.slot_of[old];
        last_use_[old] = forever;  // Its slot is no longer its own to release.
    }

    void allocate(Id<Version> version) {
        std::vector<Id<Slot>>& spare = spare_[pool_of(version)];
        if (spare.empty() || pinned_[version]) {
            plan_.slot_of[version] = plan_.slots.add({plan_.versions[version].layout, pinned_[version]});
        } else {
            plan_.slot_of[version] = spare.back();
            spare.pop_back();
        }
    }

    void release_if_done(Id<Version> version, int index) {
        const std::optional<Id<Slot>> slot = plan_.slot_of[version];
        if (!slot || last_use_[version] > index) return;
        spare_[pool_of(version)].push_back(*slot);
        last_use_[version] = forever;  // A step may read it twice.
    }

    Pool pool_of(Id<Version> id) const {
        const Version& version = plan_.versions[id];
        return {sharing_ == Sharing::within_attachment ? version.owner : nullptr, version.layout};
    }

    Plan& plan_;
    Sharing sharing_;
    IdVector<int, Version> last_use_;
    IdVector<bool, Version> pinned_;
    std::map<Id<Version>, Id<Version>> whole_of_;
    std::map<Pool, std::vector<Id<Slot>>> spare_;
};

}  // namespace

void assign_slots(Plan& plan, Sharing sharing) {
    SlotAssigner(plan, sharing).run();
    place_barriers(plan);
}

}  // namespace weft
