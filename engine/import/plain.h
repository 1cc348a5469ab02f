#pragma once

#include "import/draft.h"

namespace weft {

/// Drafts the graph of a fragment shader that needs no additions.
void import_plain(Draft& draft);

}  // namespace weft
