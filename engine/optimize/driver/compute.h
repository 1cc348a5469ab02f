#pragma once

#include <functional>
#include <optional>
#include <string_view>

namespace weft {

/// A TileShape says how one invocation of a compute shader makes its pixels. It walks along an axis, and makes a block
/// of them in each round of a loop: see tile/block.h.
struct TileShape {
    /// This is 0 to walk along a row, and 1 to walk up a column.
    int axis = 1;
    /// A block has this many pixels across the walk, and along it.
    int across = 1;
    int along = 1;
    /// Each operation is done in the first round that has its operands. Otherwise it waits for the rest of its pixel.
    bool is_eager = false;
    /// An invocation makes one block and does not walk, as its pixels share nothing: see tile/interleave.h.
    bool is_interleaved = false;

    int pixels() const { return across * along; }
};

/// These are the seconds that a pass takes for each pixel, where it only copies an image.
struct CopyTimes {
    double drawn = 0;
    double computed = 0;
};

/// A ComputeModel says whether full-screen steps can run as compute shaders, and how fast.
struct ComputeModel {
    bool is_available = true;
    /// This times the driver, once. The times differ from run to run, so they may only choose between steps that give
    /// the same bits. Without it, drawing is taken to be as fast.
    std::function<CopyTimes()> time_copies;

    /// This settles what the times would, for images of any size.
    std::optional<bool> forced_compute;
    /// Every step that can be tiled gets this shape, and takes in every step that it can, whatever that costs.
    std::optional<TileShape> forced_shape;
    /// Every walk must keep the bits that drawing gives, as that of a small step must.
    bool forces_same_bits = false;
    /// Every step that can be interleaved is, with this many pixels.
    std::optional<int> forced_interleaving;

    /// Forces the choices that the words name: "raster", "compute", "interleaved", "exact", or a shape such as "2x4",
    /// which may be followed by "rows" and "eager". Throws a Failure for any other word.
    void force(std::string_view words);
};

}  // namespace weft
