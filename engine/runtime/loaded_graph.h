#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "gl/executor.h"
#include "graph/structure.h"
#include "weft/settings.h"

namespace weft {

/// What one of the root graph's textures holds.
struct RootTexture {
    TextureContents contents;
    SuppliedTexture pixels;
    Pace pace = Pace::constant;
};

/// A root graph, with all that is set from outside it.
struct LoadedGraph {
    std::shared_ptr<const Graph> graph;
    IdVector<ParamValue, Param> params;
    IdVector<bool, Param> live_params;
    IdVector<std::optional<CameraPose>, Camera> poses;
    IdVector<RootTexture, Texture> textures;
    std::vector<HostElements> hosted;
    std::vector<HostElementsState> hosted_states;
    Id<Attachment> result = Graph::output;

    /// Applies settings to a graph, which may be broken, and loads the images of its textures.
    static LoadedGraph bind(std::shared_ptr<const Graph> graph, const Settings& settings, Resources& resources,
                            Diagnostics& diagnostics);

    /// These throw a Failure for a name that the graph lacks.
    Id<Param> find_param(std::string_view name) const;
    Id<Camera> find_camera(std::string_view name) const;
    Id<Texture> find_texture(std::string_view name) const;

    /// Throws a Failure if the param cannot take the value.
    void set_param(Id<Param> id, const ParamValue& value);
    /// Throws a Failure for wrong names, or for components that are not whole elements.
    void set_elements(std::string_view buffer, std::string_view attribute, std::span<const float> components);
    /// Whether the result is linear light.
    bool is_linear() const;
    FrameInputs inputs_at(const Frame& frame) const;
};

/// Nothing after an error, which is reported at `named_at`.
std::optional<RootTexture> load_texture(const Texture& texture, const TextureSource& source, const Location& named_at,
                                        Resources& resources, Diagnostics& diagnostics);

/// Throws a Failure unless it can be a base size.
void require_valid_size(Extent size);

}  // namespace weft
