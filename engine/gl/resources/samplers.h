#pragma once

#include <tuple>
#include <vector>

#include "gl/context/capabilities.h"
#include "gl/context/object.h"
#include "graph/format.h"
#include "graph/state.h"

namespace weft::opengl {

/// Samplers keeps a sampler object for each way of sampling that has been asked for. There are few.
class Samplers {
public:
    explicit Samplers(const Capabilities& capabilities) : capabilities_(capabilities) {}

    /// The format matters only to a border, whose colour must be of the texture's own type.
    Handle get(const Sampling& sampling, Format format = Format::rgba8);

private:
    const Capabilities& capabilities_;
    std::vector<std::tuple<Sampling, Format, Object<Kind::sampler>>> made_;
};

}  // namespace weft::opengl
