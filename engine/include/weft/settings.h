#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "weft/frame.h"
#include "weft/image.h"

namespace weft {

/// A GL_TEXTURE_2D of the host's, which keeps it alive and may change its size and contents between frames.
struct HostTexture {
    unsigned name = 0;
};

using TextureSource = std::variant<std::filesystem::path, std::shared_ptr<const Image>, HostTexture>;

/// How to run a graph: what the options of the `weft` command say.
struct Settings {
    struct Param {
        std::string name;
        std::string value;  ///< "2.5", "true", "sepia" or "1,0.5,0".
    };
    struct Input {
        std::string name;  ///< Empty for the graph's first texture.
        TextureSource source;
        /// It will be replaced frame after frame, as a video is. Saying so saves compiling again.
        bool streams = false;
    };

    /// The base size, in place of the graph's own.
    std::optional<Extent> size;
    std::vector<Param> params;
    std::vector<Input> inputs;
    /// The attachment whose final contents are the result.
    std::string attachment = "output";
    /// False runs each pass as it is written, with the author's GLSL.
    bool optimize = true;
    /// The most bytes of attachments that a plan may need.
    std::uint64_t max_memory = std::uint64_t{8} << 30;
    /// The frame that sizes and switches are checked in.
    Frame first_frame;
    /// A file of params' values, as Pipeline::save_preset writes. `params` win over it.
    std::filesystem::path preset;
};

}  // namespace weft
