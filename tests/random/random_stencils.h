#pragma once

#include "random/random_graph.h"

namespace weft::test {

enum class Stencils {
    on_centres,
    /// They read between texels, from images of half, the same and twice their size.
    filtered,
    /// The result is kept for the next frame, so there is no room for error.
    remembered,
    /// They filter images of bytes, each of which is up to four times the size of the one before.
    enlarging
};

/// A row of full-screen passes that read their neighbours at fixed offsets, in many spellings, wraps and formats.
RandomGraph random_stencils(std::uint32_t seed, Stencils kind = Stencils::on_centres);

}  // namespace weft::test
