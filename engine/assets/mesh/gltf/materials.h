#pragma once

#include <map>
#include <memory>

#include <glm/mat3x3.hpp>

#include "assets/mesh/gltf/document.h"
#include "assets/mesh/mesh.h"
#include "base/diagnostics.h"

namespace weft::gltf {

/// A TextureMapping says where a material's maps are sampled.
struct TextureMapping {
    int set = 0;                ///< The n of TEXCOORD_n.
    glm::mat3 transform{1.0F};  ///< From KHR_texture_transform.
};

/// Reads materials by index, where -1 is the neutral one. It decodes each image once, when it is first used.
class Materials {
public:
    Materials(const Document& document, Diagnostics& warnings) : document_(document), warnings_(warnings) {}

    Material material(int index);
    /// All of a part's maps share one mapping: that of the first that it has.
    TextureMapping mapping(int index) const;

private:
    std::shared_ptr<const Image> map(int texture);
    Image decode(int image) const;

    const Document& document_;
    Diagnostics& warnings_;
    std::map<int, std::shared_ptr<const Image>> images_;
};

}  // namespace weft::gltf
