#pragma once

#include "graph/evaluate/structure.h"

namespace weft {

/// Passes need not be listed in the order in which they run. A read sees the nearest write listed before it or, if
/// there is none, the last write of the frame, so a reader may have to wait for a pass that is listed later. This finds
/// the write that each read sees (`Read::writer`), and an order that respects them all (`Structure::order`).
void order_actions(Structure& structure, Diagnostics& diagnostics);

}  // namespace weft
