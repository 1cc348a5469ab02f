#pragma once

#include "optimize/lift/listing.h"
#include "optimize/workspace.h"

namespace weft {

/// Keeps the index of each shader's SPIR-V for as long as something else keeps the shader.
class ListingCache {
public:
    const ir::Listing& get(const std::shared_ptr<const Shader>& shader);
    void sweep();

private:
    std::map<const Shader*, ir::Listing> listings_;
};

/// Gives each call a Fragment in which its constant uniforms, its textures' sizes and their constant channels are
/// folded, and works out the ranges of the versions that it writes.
void specialise(Workspace& workspace, ListingCache& listings);

}  // namespace weft
