#pragma once

#include <span>
#include <vector>

#include "plan/plan.h"

namespace weft::opengl {

/// Chooses which of a plan's steps must run in each frame. It calls no OpenGL, and allocates nothing after the first.
class Schedule {
public:
    explicit Schedule(const Plan& plan);

    /// Says that a texture of the root graph is not what it was in the last frame.
    void note_change(Id<Version> supplied) { changed_[supplied.index] = true; }
    /// Says that a slot no longer has what the last frame left in it.
    void note_loss(Id<Slot> slot) { intact_[slot.index] = false; }
    /// Says that nothing can be assumed of the last frame.
    void start_over() { has_run_ = false; }

    /// Whether the numbers that steps use are those of the last frame.
    bool has_seen(const Numbers& numbers) const;
    /// The indices of the steps that have changed, and of those whose lost results they or the roots need, in order.
    /// It takes them to have run.
    std::span<const std::uint32_t> choose(const Numbers& numbers);

private:
    struct Node {
        std::vector<std::uint32_t> numbers;  ///< Its live ones, as indices of Numbers::slots.
        std::vector<Id<Version>> reads;
        std::vector<Id<Version>> writes;
    };
    /// Of char, as vector<bool> is slow.
    using Flags = std::vector<char>;

    bool has_new_numbers(const Node& node, const Numbers& numbers) const;
    void mark_changed_steps(const Numbers& numbers);
    void mark_needed_steps();
    bool lose_overwritten_roots();
    bool is_available(Id<Version> version) const;

    const Plan& plan_;
    std::vector<Node> nodes_;
    std::vector<Id<Version>> roots_;
    Flags lasting_;  ///< For each version: whether its slot holds it when a frame ends.

    bool has_run_ = false;
    std::vector<double> last_numbers_;
    Flags changed_;  ///< For each version.
    Flags needed_;   ///< For each version.
    Flags intact_;   ///< For each slot.
    Flags runs_;     ///< For each step.
    std::vector<std::uint32_t> chosen_;
};

}  // namespace weft::opengl
