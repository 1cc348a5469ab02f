#pragma once

#include <memory>

#include "shader/loops/estimates.h"
#include "shader/shader.h"

namespace weft {

/// A LoopOverrun is a loop that a driver may end early.
struct LoopOverrun {
    /// This says whether the count must pass the limit. If not, a `break` or a branch may spare it.
    bool certain = false;
    Location at;
};

/// Counts the rounds of a shader's loops as llvmpipe does, where it has a limit on them.
///
/// The driver keeps one count for a whole invocation, with every call inlined. It adds one at the end of each round of
/// each loop, the round that only fails the test included, and goes round no loop again once the count has reached the
/// limit. So `for (300) for (300)` needs some 90,600. A loop that a branch skips still costs one, and a short loop with
/// constant bounds may cost nothing, as Mesa unrolls it first.
///
/// Two counts are kept while the loops are followed round by round: one of what must happen, and one of what may.
/// A loop with no bound that can be worked out counts as a few rounds in both.
class LoopCounter {
public:
    /// Returns null if the shader has no loop.
    static std::unique_ptr<LoopCounter> of(std::shared_ptr<const Shader> shader);

    /// Asks only for the uniforms that the answer depends on.
    std::optional<LoopOverrun> find_overrun(int limit, const glsl::control::UniformReader& uniforms) const;

    LoopCounter(std::shared_ptr<const Shader> shader, glsl::Module module)
        : shader_(std::move(shader)), module_(std::move(module)), slice_(module_) {}

private:
    std::shared_ptr<const Shader> shader_;
    glsl::Module module_;
    glsl::control::LoopSlice slice_;
};

}  // namespace weft
