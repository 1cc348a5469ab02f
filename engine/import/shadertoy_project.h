#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "graph/read/json.h"

/// These types hold the parts of a Shadertoy shader.
namespace weft::shadertoy {

inline constexpr std::size_t pass_channels = 4;

/// A `stream` is a video, a camera or sound.
enum class ChannelKind { buffer, texture, cube_map, volume, keyboard, stream };

/// A Channel is what an `iChannel` reads, and how. The defaults are the site's for a texture.
struct Channel {
    ChannelKind kind = ChannelKind::texture;
    std::string type;    ///< As the site calls it.
    std::string source;  ///< A path on the site.
    /// The pass that draws a buffer, if there is one.
    std::optional<std::size_t> writer;
    std::string filter = "mipmap";
    std::string wrap = "repeat";
    bool upright = true;
    bool srgb = false;
    std::uint32_t at = 0;
};

struct Pass {
    std::string name;  ///< "buffer_a" or "image".
    MappedText code;
    std::array<std::optional<Channel>, pass_channels> channels;
    std::uint32_t at = 0;
};

struct Project {
    std::string description;
    std::string credit;
    MappedText common;
    /// The passes are in the order that they run: the buffers, then the image.
    std::vector<Pass> passes;
};

/// Returns nothing if the file is JSON of another kind. Reports wrong passes, and throws a Failure for a wrong whole.
std::optional<Project> read_export(const std::shared_ptr<const SourceFile>& file, Diagnostics& diagnostics);

}  // namespace weft::shadertoy
