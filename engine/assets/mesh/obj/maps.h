#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <tuple>

#include "assets/mesh/material.h"
#include "assets/text/statements.h"

namespace weft::obj {

/// A MapStatement is a line of an MTL file such as "map_Kd -s 2 2 bricks.png".
struct MapStatement {
    std::string file;  ///< This is empty if the material has no such line.
    TextureMap sampling;
    float bump_multiplier = 1;
    float base = 0;  ///< A texel's value becomes `base` + `gain` × value.
    float gain = 1;
    std::optional<int> channel;  ///< For a map of one number, this is the channel that `-imfchan` picks.

    /// Returns the map that the statement makes of its file's image, which may be null.
    TextureMap with(std::shared_ptr<const Image> image) const;
};

/// Reads what follows the keyword. A line that names no file changes nothing.
void read_map_statement(Statements& line, MapStatement& statement);

/// Copies maps of one number into the channels of other maps. Materials that ask for the same result share it.
class ChannelPacker {
public:
    /// If `into` has no image, it starts white and takes the placement of `from`. With no `from_channel`, opacity comes
    /// from alpha if that is used at all, and everything else from red.
    void pack(const TextureMap& from, std::optional<int> from_channel, TextureMap& into, int channel);

private:
    using Shared = std::shared_ptr<const Image>;
    std::map<std::tuple<Shared, std::optional<int>, Shared, int>, Shared> packed_;
};

}  // namespace weft::obj
