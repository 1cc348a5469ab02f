#pragma once

#include <map>
#include <optional>
#include <string>

#include "graph/evaluate/flow.h"
#include "graph/evaluate/structure.h"
#include "plan/plan.h"

namespace weft {

/// What a surface holds: a version or, with none, its `clear` value, which costs nothing until something needs it.
using Contents = std::optional<Id<Version>>;

/// Makes the versions that a plan's runs of graphs share.
class SharedImages {
public:
    explicit SharedImages(Plan& plan) : plan_(plan) {}

    Id<Version> picture(const std::shared_ptr<const Image>& image, const ImageLayout& layout, const std::string& name);
    /// What an optional texture that is left out holds.
    Id<Version> transparent_black(ImageShape shape = ImageShape::flat);
    /// A material's map, or the one that changes nothing if it has none.
    Id<Version> material_map(const Material& material, MaterialMap map, bool linear);
    /// The version itself, or what resolving its samples gives.
    Id<Version> resolved(Id<Version> version);

    /// These are the results of used graphs that have an `alpha` key, with what it says.
    std::map<Id<Version>, Alpha> stated_alpha;

private:
    Id<Version> flat_picture(const std::shared_ptr<const Image>& image, bool srgb, const std::string& name);

    Plan& plan_;
    std::map<std::pair<const Image*, Format>, Id<Version>> pictures_;
    std::map<Id<Version>, Id<Version>> resolved_;
};

/// Follows what each surface holds through one run of one graph, as its actions are lowered.
class SurfaceTracker {
public:
    /// `prefix` goes before versions' names, and `key` before Memories' keys.
    SurfaceTracker(const Structure& structure, std::string prefix, const std::string& key, Plan& plan,
                   SharedImages& shared);

    /// Says what a buffer starts as. Each needs this before any action is lowered.
    void declare(Id<Surface> buffer, Id<Version> declared, std::string key);

    /// A target that draws over what a surface holds, or over nothing if `overwritten`. The surface then holds its
    /// result.
    Target draw_to(Id<Surface> surface, bool overwritten);
    /// Makes a surface hold a version that exists already.
    void adopt(Id<Surface> surface, Id<Version> version);
    /// Notes what an action, on or off, has left in its targets, for those that read them.
    void record(Id<Action> action);

    /// What a read sees, ready to sample.
    Id<Version> seen_by(const Read& read);
    /// What a surface holds now, as a version.
    Id<Version> latest(Id<Surface> surface) { return materialised(surface, current_[surface]); }
    bool is_remembered(Id<Surface> surface) const { return before_[surface].has_value(); }

    /// Hands on to the next frame what the remembered surfaces hold, but only for those in `wanted`.
    void finish(const Feeding& wanted);

private:
    Id<Version> remember(Id<Surface> surface);
    Version version_of(Id<Surface> surface) const;
    Id<Version> materialised(Id<Surface> surface, Contents contents);
    Target cleared_target(Id<Surface> surface);
    std::array<Scalar, 4> clear_value(Id<Surface> surface) const;

    const Structure& structure_;
    std::string prefix_;
    Plan& plan_;
    SharedImages& shared_;
    IdVector<Contents, Surface> current_;
    IdVector<Contents, Surface> cleared_;
    IdVector<Contents, Surface> before_;
    IdVector<std::vector<Contents>, Action> left_by_;
    std::vector<std::pair<Id<Surface>, Memory>> memories_;
};

}  // namespace weft
