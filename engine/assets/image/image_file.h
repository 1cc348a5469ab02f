#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "weft/image.h"

namespace weft {

/// Decodes the bytes of an image file, upright. `name` is for messages, and `layer` chooses among an EXR's layers.
/// Throws a Failure with no place.
Image decode_image(std::string_view bytes, const std::filesystem::path& name, std::string_view layer = {});

/// Does the same, but keeps all the levels, layers and blocks of a KTX2 or DDS file. See
/// assets/texture/stored_texture.h.
Image decode_texture(std::string_view bytes, const std::filesystem::path& name, std::string_view layer);

/// Returns the bytes of the type of file that the extension names. Throws a Failure with no place.
std::string encode_image(const Image& image, const std::filesystem::path& file, const SaveOptions& options = {});

/// Does what `load_image` does, but throws a Failure.
Image read_image(const std::filesystem::path& file);

}  // namespace weft
