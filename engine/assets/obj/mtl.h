#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "base/source.h"

namespace weft::obj {

/// The statements of one `newmtl` that Weft uses.
struct MtlDefinition {
    Location at;
    std::array<float, 3> diffuse{1, 1, 1};
    std::array<float, 3> emissive{0, 0, 0};
    std::optional<float> opacity;  ///< This is `d`, which wins over `Tr`.
    float transparency = 0;
    float shininess = -1;  ///< Negative if it is not given.
    float roughness = -1;  ///< Negative if it is not given.
    float metallic = 0;
    /// The maps' files as they are written, without options. Each is empty if it is not given.
    std::string diffuse_map, emissive_map, normal_map, bump_map;
};

/// Adds a file's materials by name, in place of any that have those names. Throws a Failure at the first bad number.
void parse_mtl(const std::shared_ptr<const SourceFile>& file, std::map<std::string, MtlDefinition>& definitions);

}  // namespace weft::obj
