#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "assets/mesh/geometry.h"
#include "base/source.h"

namespace weft::obj {

/// A Name keeps the place where a file gives it, for messages.
struct Name {
    std::string text;
    Location at;
};

/// A Corner is one vertex of a face. Its indices into a Model's lists count from 0.
struct Corner {
    static constexpr std::uint32_t none = UINT32_MAX;

    std::uint32_t position = 0;
    std::uint32_t texcoord = none;
    std::uint32_t normal = none;
    /// Corners with no normal share a computed one where they have the same position and this is the same.
    std::int64_t smoothing = 0;

    bool operator==(const Corner&) const = default;
};

/// A Batch holds the triangles, lines or points of one material.
struct Batch {
    Name material;
    Primitive primitive = Primitive::triangles;
    std::vector<Corner> corners;
};

struct Model {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec4> colors;  ///< Each position has one, or else there are none.
    std::vector<glm::vec2> texcoords;
    std::vector<glm::vec3> normals;  ///< Zero where the file's is unusable.
    std::vector<Batch> batches;
    std::vector<Name> libraries;  ///< These are the names that follow each `mtllib`.
};

/// Throws a Failure at the first bad number or index.
Model parse_model(const std::shared_ptr<const SourceFile>& file);

}  // namespace weft::obj
