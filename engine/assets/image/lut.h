#pragma once

#include <array>
#include <filesystem>
#include <memory>

#include "base/source.h"
#include "weft/image.h"

namespace weft {

/// A LutDomain gives a table's entries along each channel, and the colours that its first and last stand for.
struct LutDomain {
    int size = 0;  ///< This is 0 if there is no such table.
    std::array<float, 3> min{0, 0, 0};
    std::array<float, 3> max{1, 1, 1};

    bool operator==(const LutDomain&) const = default;
};

/// A colour goes through the curves, which are a 1D table, and then through the cube.
struct LutDomains {
    LutDomain curves;
    LutDomain cube;

    bool operator==(const LutDomains&) const = default;
};

/// A Lut is a colour look-up table.
struct Lut {
    LutDomains domains;
    /// A table is stored as the square layers of a 3D texture. The cube has red along x, green along y and a layer for
    /// each blue. The curves' entries follow in layers of their own, row by row.
    Image texels;
};

/// Returns whether a file's name ends in .cube, in any letter case.
bool is_lut_file(const std::filesystem::path& path);

/// Reads a .cube file as Adobe or Resolve writes it, or throws a Failure.
Lut read_lut(const std::shared_ptr<const SourceFile>& file);

}  // namespace weft
