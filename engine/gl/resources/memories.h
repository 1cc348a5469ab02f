#pragma once

#include <functional>
#include <map>
#include <string>

#include "gl/context/numbers.h"
#include "gl/draw/screen_pass.h"

namespace weft::opengl {

/// Feedback effects and simulations must survive a change of plan, as when the window is resized or a file is saved. So
/// what is carried between frames lives here, under a key that every plan agrees on. A running plan borrows the
/// resources, and a resource whose layout no longer fits is converted.
class Memories {
public:
    struct Entry {
        /// This is null before the first frame, and while a plan has it.
        Lease resource;
        /// This is what `resource` was before the last run, if that was kept.
        std::optional<Lease> earlier;
    };

    explicit Memories(Device& device);

    /// It stays at one address.
    Entry& entry(const std::string& key) { return entries_[key]; }
    /// Makes sure that an entry has an image of that layout: rescaled, converted, or else cleared to `initial`.
    void fit(Entry& entry, const ImageLayout& layout, const ClearValue& initial);

    /// Does the same for a buffer. What it lacks comes from `initial`, which is called only then.
    void fit(Entry& entry, BufferLayout layout, const std::function<std::vector<std::uint32_t>()>& initial);

    /// Keeps a copy of the image for `rewind`, unless there is one.
    void keep_copy(Entry& entry);
    /// Puts back each image that has a copy.
    void rewind();
    void drop_copies();
    void forget();

private:
    Lease duplicate(const Lease& original);
    Lease with_samples(Lease image, int samples);
    Lease rescaled(GpuImage& image, Format format, Extent size);
    Lease rescaled_layers(GpuImage& image, const ImageLayout& layout);

    Device& device_;
    ScreenPass scale_depth_;
    std::map<std::string, Entry> entries_;
    std::vector<Entry*> copied_;
};

}  // namespace weft::opengl
