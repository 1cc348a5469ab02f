#pragma once

#include <map>

#include "shader/shader.h"
#include "shader/spirv/module.h"

namespace weft::glsl {

/// Finds which levels the code can reach through each variable that holds samplers. A pass that reads only level 0
/// then need not wait for the passes that draw the other levels. A variable that is left out reaches only the first.
std::map<Word, LevelUse> find_level_uses(const Module& module);

}  // namespace weft::glsl
