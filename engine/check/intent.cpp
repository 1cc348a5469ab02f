#include "check/check.h"

namespace weft {

void check_intent(const Structure& /*structure*/, Resources& /*resources*/, Diagnostics& /*diagnostics*/) {}

}  // namespace weft
