#pragma once

#include "optimize/driver/storage.h"

namespace weft {

struct BlendInputs {
    ir::Color source;
    ir::Color destination;
    ir::Color constant;
};

/// Does in a kernel what the blend unit would. The result has yet to be stored.
ir::Color blend(Storage& storage, const BlendMode& mode, BlendRule rule, const StoreTarget& target, BlendInputs inputs);

/// Tells whether a blend has a factor other than `zero` and `one`.
bool multiplies(const BlendMode& mode);

}  // namespace weft
