#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>

#include "optimize/kernel/code.h"

namespace weft::ir {

/// A channel that the shader does not set is `undefined`.
using Color = std::array<Ref, 4>;

struct Results {
    std::vector<Color> colors;  ///< By location.
    Ref discarded;
};

/// A number that is `at_origin + along_x * v_texcoord.x + along_y * v_texcoord.y` all over the viewport.
struct Plane {
    double at_origin = 0;
    double along_x = 0;
    double along_y = 0;

    bool operator==(const Plane&) const = default;
};

/// What an `input` node reads.
struct Input {
    std::string glsl;
    std::optional<Varying> varying;  ///< None for a built-in.
    std::optional<Plane> plane;
};

/// What one call's fragment shader computes. A `texture` node's index is a place in that call's samplers.
struct Kernel {
    Code code;
    Results results;
    std::vector<Input> inputs;
};

/// The nodes that its results depend on, in order.
Refs live_nodes(const Kernel& kernel);

/// The index of the texture that a read, or a channel of one, is of.
std::uint32_t texture_of(const Code& code, const Node& read_or_channel);

/// Gives what is to stand for a node of the original, or nothing to have it copied.
using Replacement = std::function<std::optional<Ref>(const Node&)>;

/// Adds a kernel's live nodes to other code, simplifying them anew.
Results copy_into(Code& code, const Kernel& kernel, const Replacement& replacement);

/// Copies a kernel over itself. The replacement is given the new code to make nodes in.
void rebuild(Kernel& kernel, const std::function<std::optional<Ref>(Code&, const Node&)>& replacement);

}  // namespace weft::ir
