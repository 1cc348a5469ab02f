#pragma once

#include <string>

#include "random/dice.h"

namespace weft::test {

/// Writes a fragment shader that reads the samplers `a` and `b`, `float k` (0 to 1) and `int n` (0 to 3). Its other
/// uniforms have initial values. It sets every variable before reading it, and all its loops end.
std::string random_shader(Dice& dice);

/// Gives a shader with the same inputs, which turns a lost bit in `a` into a visible change.
std::string magnifying_shader(Dice& dice);

}  // namespace weft::test
