#pragma once

#include <optional>
#include <string_view>

#include "weft/image.h"

namespace weft::codec {

/// These are the blocks that a file holds beside its pixels. Any of them may be empty.
struct EmbeddedBlocks {
    std::string_view icc;
    std::string_view exif;  ///< This is an EXIF block, with or without its "Exif" prefix, or a whole TIFF file.
    std::string_view xmp;
};

/// Gives an image the colour space and metadata of its file, and turns it upright. The metadata loses what would be
/// untrue of a result: the orientation, the size and the thumbnail. An `orientation` replaces that of the EXIF.
Image describe_picture(Image stored, const EmbeddedBlocks& blocks, std::optional<int> orientation = {});

}  // namespace weft::codec
