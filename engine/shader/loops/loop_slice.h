#pragma once

#include <unordered_map>

#include "shader/loops/dependences.h"

namespace weft::glsl::control {

/// LoopFacts holds what is known of one loop without following it.
struct LoopFacts {
    Word function = 0;
    int index = 0;  ///< This counts the loops of its function in written order.
    /// Something that it computes can reach an output, so the driver cannot drop it.
    bool has_effect = false;
    /// This counts the scalar operations of one round, with those of its calls and of one round of each inner loop.
    double operations = 0;
    /// This counts the loops inside it, once calls are inlined.
    double inner_loops = 0;
};

/// A LoopSlice is a shader cut down to its loops and to the code that decides how often they run. That is seldom more
/// than the counters, so following every round of it is quick however heavy the rounds are.
struct LoopSlice {
    explicit LoopSlice(const Module& module);

    /// Returns how many loops a part of the code holds, once calls are inlined.
    double loops_in(std::span<const Construct> code) const;

    ControlFlow flow;
    Dependences dependences;
    /// These are the values and variables that are followed. Nothing is known of the rest, such as what a texture
    /// gives.
    IdSet followed;
    /// Each loop is found by its OpLoopMerge.
    std::unordered_map<const Instruction*, LoopFacts> loops;
    /// This caches `loops_in` for the code of each function.
    std::unordered_map<Word, double> function_loops;
};

}  // namespace weft::glsl::control
