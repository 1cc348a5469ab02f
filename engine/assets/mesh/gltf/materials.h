#pragma once

#include <map>
#include <memory>

#include "assets/mesh/gltf/document.h"
#include "assets/mesh/material.h"
#include "base/diagnostics.h"

namespace weft::gltf {

/// Reads materials by index, where -1 is the neutral one. It decodes each image once, when it is first used.
class Materials {
public:
    Materials(const Document& document, Diagnostics& warnings) : document_(document), warnings_(warnings) {}

    Material material(int index);

private:
    /// `transform` is the map's KHR_texture_transform.
    TextureMap map(int texture, int set, const tinygltf::Value& transform);
    void read_specular_glossiness(const tinygltf::Value& extension, Material& material);
    void ignore_alpha(Material& material);
    Image decode(int image) const;

    const Document& document_;
    Diagnostics& warnings_;
    std::map<int, std::shared_ptr<const Image>> images_;
    /// For each image that an opaque material uses, this holds the image itself or a copy of it with no transparency.
    std::map<const Image*, std::shared_ptr<const Image>> opaque_images_;
};

}  // namespace weft::gltf
