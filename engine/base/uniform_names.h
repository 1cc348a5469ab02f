#pragma once

#include <bitset>
#include <optional>
#include <string>
#include <string_view>

/// Shaders come from other hosts with other names for the same things: `iTime`, `uMVP`, `screen_size`. Spelling is a
/// poor guide to those, and for matrices a harmful one: `u_modelViewMatrix` is spelt much like `u_modelMatrix`, and a
/// shader that takes one for the other compiles and draws nonsense. So hints go by what a name means.
namespace weft {

/// A MatrixMeaning has a bit for each of the words that set one transform apart from another, such as "inverse".
using MatrixMeaning = std::bitset<8>;

/// Returns nothing unless the whole name is made of the usual words for transforms, as "matViewProj" is.
std::optional<MatrixMeaning> matrix_meaning(std::string_view name);

/// A UsualUniform is what a uniform of some name is most likely meant to hold.
struct UsualUniform {
    std::string type;     ///< This is spelt as in GLSL.
    std::string builtin;  ///< This is the name that Weft's style gives it, or is empty if there is none.
    std::string value;    ///< This is the JSON that sets it in a pass's `uniforms`.
};

/// For a matrix, the name in `builtin` need not be one that the engine sets.
std::optional<UsualUniform> usual_uniform(std::string_view name);

}  // namespace weft
