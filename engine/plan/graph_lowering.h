#pragma once

#include <map>
#include <string>
#include <tuple>

#include "plan/images.h"
#include "plan/matrices.h"

namespace weft {

/// WorkTotals holds the sums that plan/work.h limits, over the root graph and all its uses.
struct WorkTotals {
    Scalar separate_calls;
    Scalar instance_bytes;
    Scalar instance_terms;
};

/// A CameraSource is a camera, with what is needed to evaluate it for each pass that reads it.
struct CameraSource {
    const Camera* camera = nullptr;
    const Scope* scope = nullptr;
    std::optional<std::uint32_t> steered;
    /// A camera that a use hands on keeps the iteration of that use.
    bool is_inherited = false;
    std::optional<int> iteration;

    std::optional<int> iteration_in(const Action& action) const { return is_inherited ? iteration : action.iteration; }
};

/// A GraphLowering holds the state of lowering one graph. The root has one and so does each use, and all of them add to
/// the same Plan.
struct GraphLowering {
    const Structure& structure;
    Plan& plan;
    SharedImages& shared;
    WorkTotals& totals;
    std::string prefix;  ///< This goes before names that people read: "bloom/".
    std::string key;     ///< This goes before the keys of what outlives plans: "bloom#0[2]/".
    bool linear = false;
    IdVector<Id<Version>, Texture> textures;
    /// These are the graph's own cameras, or else the one that its caller gives it, if any.
    IdVector<CameraSource, Camera> cameras;
    std::span<const HostElements> hosted;

    SubresourceTracker subresources{structure, prefix, key, plan, shared};
    std::map<const BufferAttribute*, Id<InstanceData>> instance_data;
    /// This holds the aspect of the first pass that draws with each camera, for those that only refer to it.
    std::map<Id<Camera>, std::optional<Scalar>> drawing_aspects;
    /// This holds each camera as it has been evaluated for an iteration and a face.
    std::map<std::tuple<Id<Camera>, int, int>, CameraView> camera_views;

    const Graph& graph() const { return *structure.graph; }
    const Scope& scope() const { return structure.scope; }
    Formulas& formulas() const { return structure.scope.formulas(); }

    /// Returns the camera of a pass or use; none if there are no cameras.
    std::optional<Id<Camera>> camera_of(const Choice<std::optional<Ref<Camera>>>& choice) const;
    /// Returns a camera's values in a pass.
    const CameraView& view_of(Id<Camera> camera, const PassAction& action);

    /// Returns the version that one of an action's inputs sees.
    Id<Version> version_of(const Input& input, const Action& action);
    /// Returns the version of a stored buffer that an action reads.
    Id<Version> version_of(Id<Buffer> buffer, const Action& action);

    Id<InstanceData> elements_of(const Buffer& buffer, const BufferAttribute& attribute);
};

}  // namespace weft
