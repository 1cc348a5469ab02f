#pragma once

#include <string>
#include <vector>

#include "shader/shader.h"

namespace weft {

/// A LodRead is a call of `textureLod`, or of one of its kin, whose level is not simply 0.
struct LodRead {
    std::string sampler;  ///< This is its `driver_name`.
    /// If the level is just the value of a uniform, this is that uniform's `driver_name`.
    std::string level_uniform;
};

/// Follows samplers and levels through variables and calls. It leaves out a read where it cannot tell which sampler
/// goes with which level.
std::vector<LodRead> find_lod_reads(const Shader& shader);

}  // namespace weft
