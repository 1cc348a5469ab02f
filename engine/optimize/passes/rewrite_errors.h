#pragma once

#include <span>
#include <vector>

#include "optimize/kernel/error_analysis.h"
#include "optimize/passes/fusable.h"

/// These functions say what rewriting one step would cost in error. budget.cpp decides whether that can be paid.
namespace weft {

/// A TargetRoom says how far a step's shaders may be off in one of its colour targets, in the terms of tolerance.h.
struct TargetRoom {
    Format format;
    double flatness = 0;
    double left = 0;

    /// Gives how much of the room those errors would take.
    double taken_by(std::span<const ir::Estimate> channels) const;
};
using Room = std::vector<TargetRoom>;

/// Tells whether a blend has no factor but `zero` and `one`, and subtracts nothing.
bool only_adds(const BlendMode& blend);

/// Returns by how many of the format's steps a shader may be off if it imitates the blend and, if `is_stored`, the
/// store.
double steps_lost_by_imitating(const Workspace& workspace, const Render& render, const Target& target, bool is_stored);

bool leaves_channel_unset(const Fragment& fragment);
bool keeps_bits(std::span<const ir::Estimate> channels);

struct Specialising {
    ir::RewriteError error;
    /// This says why the error is too large, if it is.
    Obstacle obstacle;
};

/// Bounds the error of a fragment's specialised kernel, and compares it with the room. If it fits, the plan is tied to
/// the ranges of the live uniforms that the bound rests on.
Specialising try_specialising(Workspace& workspace, const Render& render, const Fragment& fragment, const Room& room,
                              const ir::Liberties& liberties = {});

}  // namespace weft
