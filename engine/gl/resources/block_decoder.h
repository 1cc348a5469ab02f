#pragma once

#include "assets/texture/stored_texture.h"
#include "gl/context/device.h"

namespace weft::opengl {

/// Returns the pixels of one part of a texture, as they are to be uploaded. The driver decodes its blocks, if it has
/// any. They are not kept as blocks, because most files start at the top row, and BC6H and BC7 cannot be turned over.
Image decode_part(Device& device, const StoredTexture& texture, ImagePart part);

}  // namespace weft::opengl
