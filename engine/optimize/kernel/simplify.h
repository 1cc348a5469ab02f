#pragma once

#include "optimize/kernel/code.h"

namespace weft::ir {

/// Something cheaper that has the node's value. Nothing is reassociated, so results round as the author's did.
std::optional<Ref> simplify(Code& code, const Node& node);

}  // namespace weft::ir
