#pragma once

namespace weft::opengl {

/// Whether this thread's context is a HeadlessContext, whose state no host relies on.
bool headless_context_is_current();

}  // namespace weft::opengl
