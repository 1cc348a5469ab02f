#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "assets/geometry.h"
#include "base/source.h"

namespace weft::obj {

/// A name, and where a file gives it.
struct Name {
    std::string text;
    Location at;
};

/// Indices from 0 into a Model's lists.
struct Corner {
    static constexpr std::uint32_t none = UINT32_MAX;

    std::uint32_t position = 0;
    std::uint32_t texcoord = none;
    std::uint32_t normal = none;
    /// Corners with no normal share a computed one where they have the same position and this is the same.
    std::int64_t smoothing = 0;

    bool operator==(const Corner&) const = default;
};

/// The triangles, lines or points of one material.
struct Batch {
    Name material;
    Primitive primitive = Primitive::triangles;
    std::vector<Corner> corners;
};

struct Model {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec4> colors;  ///< One for each position, or none at all.
    std::vector<glm::vec2> texcoords;
    std::vector<glm::vec3> normals;  ///< Zero where the file's is unusable.
    std::vector<Batch> batches;
    std::vector<Name> libraries;  ///< What follows each `mtllib`.
};

/// Throws a Failure at the first bad number or index.
Model parse_model(const std::shared_ptr<const SourceFile>& file);

}  // namespace weft::obj
