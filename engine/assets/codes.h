#pragma once

#include "base/codes.h"

namespace weft::code {

inline constexpr Code unknown_file_type{"unknown-file-type"};
inline constexpr Code bad_image{"bad-image"};
inline constexpr Code bad_cube_map{"bad-cube-map"};
inline constexpr Code bad_lut{"bad-lut"};
inline constexpr Code bad_mesh{"bad-mesh"};
inline constexpr Code missing_material{"missing-material", Severity::warning};
inline constexpr Code bad_table{"bad-table"};
inline constexpr Code bad_cell{"bad-cell"};
inline constexpr Code missing_column{"missing-column"};

}  // namespace weft::code
