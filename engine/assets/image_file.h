#pragma once

#include <filesystem>
#include <string_view>

#include "weft/image.h"

namespace weft {

/// Decodes the bytes of an image file, upright. `name` is for messages. Throws a Failure with no place.
Image decode_image(std::string_view bytes, const std::filesystem::path& name);

}  // namespace weft
