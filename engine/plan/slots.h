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
///
/// A version that is drawn only to be gathered, as a cube's face is, gets no texture of its own. It is drawn in its
/// place in the slot of the whole, as are the versions under it, and `part_of` says where.
void assign_slots(Plan& plan, Sharing sharing);

/// OpenGL does not order what a shader stores to an image or a buffer against later uses, unless glMemoryBarrier names
/// the way in which it will be used. This gives each step that stores the barriers that its stores need: `before` it,
/// against whatever last used that memory, and `after` it, for every way in which its results or their memory are next
/// used, in this frame or a later one. No step relies on another's barriers, so any may be skipped.
void place_barriers(Plan& plan);

}  // namespace weft
