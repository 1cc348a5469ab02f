#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "plan/instances.h"
#include "plan/step.h"

namespace weft {

/// A Version is contents that never change within a frame: a texture, or what one write left in an attachment or a
/// buffer.
struct Version {
    /// One step makes it, unless the optimiser has removed that step.
    struct Written {};
    /// It is what a Memory held when the frame began.
    struct Remembered {};
    /// It is a texture of the root graph, whose pixels come with each frame.
    struct Supplied {
        Id<Texture> texture;
        Pace pace = Pace::constant;
    };
    /// A Picture is a used graph's own file, or a material's map.
    struct Picture {
        std::shared_ptr<const Image> image;
    };

    /// It is what a stored buffer holds before anything writes it: zeros, but for its attributes' sources.
    struct Declared {
        struct Column {
            Id<InstanceData> data;
            int offset = 0;  ///< This is where its first element starts. These distances are in bytes.
        };
        std::vector<Column> columns;
        int stride = 0;
        Scalars arguments;  ///< All the columns' arguments are here.
    };

    /// This names its attachment or texture for people, with the uses that lead to it and any level: "bloom/glow[2]".
    std::string name;
    /// A texture's format is `texture_format` of its image: an image of another type must be decoded from sRGB.
    Layout layout;
    std::variant<Written, Remembered, Supplied, Picture, Declared> origin;
    /// This identifies the attachment or buffer that it is a version of, if there is one. It is only ever compared.
    const Writable* owner = nullptr;
};

/// A Memory is an image or buffer that is carried from each frame to the next. The runtime keeps it by `key`, so it
/// outlives plans, and holds still through frames whose plans do not mention it.
struct Memory {
    std::string key;
    /// Before the first frame, an image holds a colour, or a depth in the first component and stencil 0. A buffer
    /// holds the contents of a Declared version.
    std::variant<std::array<Scalar, 4>, Id<Version>> initial;
    Id<Version> before;  ///< This is a Remembered version.
    /// This is either `before`, or a Written version that is no other Memory's.
    Id<Version> after;
    /// In a frame where this is not 0, it starts from `initial` again.
    Scalar reset;
};

/// A PassLabel is a pass of the graph, in one iteration of one use.
struct PassLabel {
    std::string name;  ///< The name includes the uses that lead to it: "bloom/cutoff".
    Location at;
};

/// A Slot is a texture or buffer that holds one version after another.
struct Slot {
    Layout layout;
    /// It holds one version and keeps it between frames, so that its step can be skipped.
    bool pinned = false;
};

/// A Decision is something that the optimiser did or declined to do, for people to read.
struct Decision {
    std::string optimisation;  ///< This is a name such as "fuse" or "nearest".
    bool applied = false;
    std::vector<Id<PassLabel>> passes;
    std::string reason;
};

/// A Plan is one frame's work in single-assignment form. Optimising keeps every version and label, and so their ids.
struct Plan {
    IdVector<Version> versions;
    IdVector<PassLabel> passes;
    IdVector<InstanceData> instance_data;
    std::vector<Step> steps;  ///< These are in the order that they run.
    std::vector<Memory> memories;

    /// This is the image to show or save. It is never multisampled.
    Id<Version> result;
    /// The result is linear light.
    bool linear = false;
    /// This says whether the result is straight or premultiplied. It is empty if the result is data, not `output`.
    std::optional<Alpha> alpha;
    /// These are versions that must also be there when the frame ends, to be looked at.
    std::vector<Id<Version>> inspected;

    std::shared_ptr<const Formulas> formulas;

    /// The Written and Remembered versions that are in use live in these: see plan/slots.h.
    IdVector<Slot> slots;
    IdVector<std::optional<Id<Slot>>, Version> slot_of;
    /// A version that is drawn in its place among the layers and levels of a larger one has only this part of its slot.
    std::map<Id<Version>, ImagePart> part_of;
    /// These are versions that keep a slot to themselves between frames, for reuse.
    std::vector<Id<Version>> pinned;

    std::vector<Decision> decisions;
};

/// Returns the versions that must be whole when a frame ends: the result, the inspected ones and each Memory's `after`.
std::vector<Id<Version>> roots_of(const Plan& plan);

/// Returns the version itself or, if it is multisampled, the result of a new step that resolves it.
Id<Version> single_sampled(Id<Version> version, Plan& plan);

/// Returns the result of a new step that copies one part out of a version.
Id<Version> extract_part(Id<Version> version, ImagePart part, Plan& plan);

/// Returns the passes that no step runs.
std::vector<Id<PassLabel>> culled_passes(const Plan& plan);

/// Returns the memory of all slots, with the levels of those that are sampled with mipmaps.
std::uint64_t attachment_bytes(const Plan& plan);

/// Returns all the numbers that a step depends on that are not constant. They may repeat.
Scalars live_scalars_of(const Plan& plan, const Step& step);

}  // namespace weft
