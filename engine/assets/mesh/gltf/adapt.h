#pragma once

#include <string>

namespace weft::gltf {

/// Rewrites what tinygltf refuses in a valid glTF or GLB file, and leaves any other file as it is:
/// - the indices of a Draco primitive, which have no buffer view;
/// - meshopt's fallback buffer, which has no data;
/// - an image in a data URI of a type that tinygltf does not list, such as WebP.
void adapt_for_tinygltf(std::string& bytes);

}  // namespace weft::gltf
