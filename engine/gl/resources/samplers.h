#pragma once

#include <vector>

#include "gl/context/object.h"
#include "graph/state.h"

namespace weft::opengl {

/// Samplers keeps a sampler object for each way of sampling that has been asked for. There are few.
class Samplers {
public:
    Handle get(const Sampling& sampling);

private:
    std::vector<std::pair<Sampling, Object<Kind::sampler>>> made_;
};

}  // namespace weft::opengl
