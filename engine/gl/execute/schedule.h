#pragma once

#include <span>
#include <vector>

#include "plan/plan.h"

namespace weft::opengl {

/// Most frames of a viewer differ little from the one before, so a step whose numbers and inputs are unchanged need not
/// run. Slots are shared, though, so its result may have been overwritten since. A Schedule first marks the steps that
/// have changed, and then works back to those whose lost results they need. It calls no OpenGL, and allocates nothing
/// after the first frame.
class Schedule {
public:
    explicit Schedule(const Plan& plan);

    /// Says that a texture of the root graph is not what it was in the last frame.
    void note_change(Id<Version> supplied) { changed_[supplied.index] = true; }
    /// Says that a slot no longer has what the last frame left in it.
    void note_loss(Id<Slot> slot) { intact_[slot.index] = false; }
    /// Says that nothing can be assumed of the last frame.
    void start_over() { has_run_ = false; }

    /// Returns whether the numbers that steps use are those of the last frame.
    bool has_seen(const Numbers& numbers) const;
    /// Returns the indices of the steps that have changed, and of those whose lost results they or the roots need, in
    /// order. It takes them to have run.
    std::span<const std::uint32_t> choose(const Numbers& numbers);

private:
    struct Node {
        std::vector<std::uint32_t> numbers;  ///< These are its live numbers, as indices of Numbers::slots.
        std::vector<Id<Version>> reads;
        std::vector<Id<Version>> writes;
    };
    /// Flags are chars, because std::vector<bool> is slow.
    using Flags = std::vector<char>;

    bool has_new_numbers(const Node& node, const Numbers& numbers) const;
    void mark_changed_steps(const Numbers& numbers);
    void mark_needed_steps();
    bool lose_overwritten_roots();
    bool is_available(Id<Version> version) const;

    const Plan& plan_;
    std::vector<Node> nodes_;
    std::vector<Id<Version>> roots_;
    Flags lasting_;  ///< This says of each version whether its slot still holds it when a frame ends.

    bool has_run_ = false;
    std::vector<double> last_numbers_;
    Flags changed_;  ///< There is a flag for each version.
    Flags needed_;   ///< There is a flag for each version.
    Flags intact_;   ///< There is a flag for each slot.
    Flags runs_;     ///< There is a flag for each step.
    std::vector<std::uint32_t> chosen_;
};

}  // namespace weft::opengl
