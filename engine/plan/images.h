#pragma once

#include <map>
#include <optional>
#include <string>

#include "graph/evaluate/flow.h"
#include "graph/evaluate/structure.h"
#include "plan/plan.h"

namespace weft {

/// What a subresource holds: a version or, with none, its `clear` value, which costs nothing until something needs it.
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

/// Follows what each subresource holds through one run of one graph, as its actions are lowered.
class SubresourceTracker {
public:
    /// `prefix` goes before versions' names, and `key` before Memories' keys.
    SubresourceTracker(const Structure& structure, std::string prefix, const std::string& key, Plan& plan,
                       SharedImages& shared);

    /// Says what a buffer starts as. Each needs this before any action is lowered.
    void declare(Id<Subresource> buffer, Id<Version> declared, std::string key);

    /// A target that draws over what a subresource holds, or over nothing if `overwritten`. The subresource then holds
    /// its result.
    Target draw_to(Id<Subresource> subresource, bool overwritten);
    /// Makes a subresource hold a version that exists already.
    void adopt(Id<Subresource> subresource, Id<Version> version);
    /// Notes what an action, on or off, has left in its targets, for those that read them.
    void record(Id<Action> action);

    /// What a read sees, ready to sample.
    Id<Version> seen_by(const Read& read);
    /// What a subresource holds now, as a version.
    Id<Version> latest(Id<Subresource> subresource) { return materialised(subresource, current_[subresource]); }
    bool is_remembered(Id<Subresource> subresource) const { return before_[subresource].has_value(); }

    /// Hands on to the next frame what the remembered subresources hold, but only for those in `wanted`.
    void finish(const Feeding& wanted);

private:
    Id<Version> remember(Id<Subresource> subresource);
    Version version_of(Id<Subresource> subresource) const;
    Id<Version> materialised(Id<Subresource> subresource, Contents contents);
    Target cleared_target(Id<Subresource> subresource);
    std::array<Scalar, 4> clear_value(Id<Subresource> subresource) const;

    const Structure& structure_;
    std::string prefix_;
    Plan& plan_;
    SharedImages& shared_;
    IdVector<Contents, Subresource> current_;
    IdVector<Contents, Subresource> cleared_;
    IdVector<Contents, Subresource> before_;
    std::map<std::pair<Id<Action>, Id<Subresource>>, Contents> left_by_;
    std::vector<std::pair<Id<Subresource>, Memory>> memories_;
};

}  // namespace weft
