#pragma once

#include <optional>
#include <set>
#include <string>

#include "optimize/workspace.h"

/// These functions say when a step's work can be done inside its readers' shaders, and make the kernels that do it.
/// Each Obstacle is worded for the graph's author.
namespace weft {

using Obstacle = std::optional<std::string>;

/// Says why no shader could work out what the step leaves in its targets, given what they held at the same pixel.
Obstacle cannot_imitate(const Workspace& workspace, const Step& step);

/// Says why the step's shader may not be rewritten to do that. The error budget decides this.
Obstacle may_not_imitate(const Workspace& workspace, const Step& step);

bool draws_over(const Step& step, Id<Version> version);

/// DataFlow says which steps write and read each version, by their places in the plan.
class DataFlow {
public:
    explicit DataFlow(const Workspace& workspace);

    const std::set<std::size_t>& readers_of(Id<Version> version) const { return readers_[version]; }
    /// Tells whether the version must be in a texture when the frame ends.
    bool is_kept(Id<Version> version) const { return kept_for_[version] != nullptr; }
    /// Tells whether the next frame inherits it.
    bool is_remembered(Id<Version> version) const { return remembered_[version]; }
    bool is_made_per_pixel(Id<Version> version) const { return made_per_pixel_[version]; }

    /// Says why some reader could not take the step's results from variables. The error budget must have seen them.
    Obstacle cannot_fuse_into_readers(const Step& step) const;
    /// Says the same of one version, whether or not that must be stored as well.
    Obstacle cannot_hand_to_readers(Id<Version> version) const;
    /// Tells whether the step reads a full-screen step's result under its own pixel, or draws over it.
    bool could_absorb_a_step(const Step& step) const;

private:
    const Workspace& workspace_;
    IdVector<std::set<std::size_t>, Version> readers_;
    IdVector<const char*, Version> kept_for_;
    IdVector<bool, Version> remembered_, made_per_pixel_;
};

/// A FusedStep lists steps that are to run as one, in order. The last is the one whose targets are written.
struct FusedStep {
    std::vector<const Step*> steps;
    /// The last one's blending, mask and `discard` are to be done in the shader too, as the others' are.
    bool replaces_targets = false;
    /// This step comes before them, and keeps its text. They find its colour in the `vec4` called `shaded_name`.
    const Step* head = nullptr;
    /// The head's target is written too, after the last one's.
    bool stores_head = false;
};
inline constexpr std::string_view shaded_name = "weft_shaded";

/// Joins their kernels. Where one reads what another wrote, it gets that value as the format would have stored it.
Step splice(const Workspace& workspace, const FusedStep& fused);

/// Gives a call a verbatim kernel in place of its specialised one, so that it can be fused, or lose its idle branches,
/// where there is no room for error. Returns why not, if it cannot.
std::optional<std::string> make_verbatim(Workspace& workspace, const Step& step, const DrawCall& call);

}  // namespace weft
