#pragma once

#include "plan/plan.h"

namespace weft {

/// A Sharing says which versions may take turns in one texture, given the same layout and separate lifetimes.
enum class Sharing {
    within_attachment,  ///< Only versions of one declared attachment share, as in ping-pong by hand.
    across_attachments
};

/// A texture for each version would waste memory, since most are dead a step or two after they are made. Like a
/// register allocator, this lets versions whose lifetimes do not overlap take turns in one slot.
///
/// It fills `slots` and `slot_of` anew. A target takes the slot of the version that it draws over if nothing else still
/// needs that; otherwise their slots differ, and the executor copies first. A step never samples a slot that it draws
/// to. A Memory's `before` has its slot from the start of the frame, and each root keeps its own to the end. As the
/// last change to any plan, it also places the barriers.
void assign_slots(Plan& plan, Sharing sharing);

}  // namespace weft
