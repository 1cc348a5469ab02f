#pragma once

#include <string>

#include "optimize/kernel/kernel.h"
#include "optimize/lift/listing.h"

/// An obstacle is a clause about the shader, such as "it has a loop that stays a loop", or else an empty string.
namespace weft::ir {

/// Tells whether the result may depend on a variable that was never set. A driver gives whatever its registers held,
/// which even the choice of a filter can change.
bool may_use_unset_value(const Kernel& kernel);

/// Says why GLSL that is written from the kernel could not stand in for the shader.
std::string obstacle_to_writing(const Kernel& kernel, const Listing& shader);

/// Says why a driver might round a verbatim kernel's GLSL otherwise than the shader.
std::string obstacle_to_same_bits(const Kernel& kernel);

}  // namespace weft::ir
