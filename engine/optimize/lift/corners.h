#pragma once

#include <map>
#include <string>

#include "optimize/kernel/kernel.h"
#include "optimize/lift/listing.h"
#include "plan/step.h"

namespace weft::ir {

/// Each scalar of each of a vertex shader's outputs, by name. One that depends on a live value has no plane.
using Planes = std::map<std::string, std::vector<std::optional<Plane>>>;

/// Runs a full-screen pass's vertex shader on the three corners. Gives nothing unless it leaves them where they were.
std::optional<Planes> follow_corners(const Listing& vertex_shader, const DrawCall& call);

}  // namespace weft::ir
