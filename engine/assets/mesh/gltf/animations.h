#pragma once

#include "assets/mesh/animation.h"
#include "assets/mesh/gltf/document.h"

namespace weft::gltf {

/// Adds a file's animations to the rig of its nodes. Channels that move anything but a node are left out.
void read_animations(const Document& document, Rig& rig);

}  // namespace weft::gltf
