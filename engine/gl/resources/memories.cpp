#include "gl/resources/memories.h"

#include "gl/resources/transfer.h"

namespace weft::opengl {

Memories::Memories(Device& device)
    : device_(device),
      scale_depth_(device, "void main() { gl_FragDepth = texture(source, v_texcoord).r; }", ScreenPass::Writes::depth) {
}

void Memories::fit(Entry& entry, const ImageLayout& layout, const std::array<float, 4>& initial) {
    if (entry.image && entry.image->layout() == layout) return;
    if (!entry.image || is_depth(entry.image->layout().format) != is_depth(layout.format)) {
        entry.image = device_.pool.take(layout);
        clear(device_.state, *entry.image, initial);
        return;
    }
    // A blit can change the sample count, or the size and format, but not both at once.
    const Lease resolved = with_samples(std::move(entry.image), 1);
    entry.image = with_samples(rescaled(*resolved, layout.format, layout.size), layout.samples);
}

void Memories::fit(Entry& entry, const ImageLayout& layout,
                   const std::function<std::vector<std::uint32_t>()>& initial) {
    if (entry.image && entry.image->layout() == layout) return;
    const Lease old = std::exchange(entry.image, device_.pool.take(layout));
    entry.image->write(initial());
    if (old) copy(device_.state, *old, *entry.image);
}

Lease Memories::with_samples(Lease image, int samples) {
    if (image->layout().samples == samples) return image;
    Lease converted = device_.pool.take({image->layout().format, image->layout().size, samples});
    convert(device_.state, *image, *converted);
    return converted;
}

Lease Memories::rescaled(Surface& image, Format format, Extent size) {
    Lease scaled = device_.pool.take({format, size});
    if (!is_depth(format)) {
        convert(device_.state, image, *scaled, GL_LINEAR);
        return scaled;
    }
    // A blit does not filter depth, but only a blit can carry the stencil.
    if (has_stencil(format) && image.layout().format == format) {
        convert(device_.state, image, *scaled);
    } else {
        clear(device_.state, *scaled, {});
    }
    scale_depth_.draw(image.texture(), Filter::linear, *scaled);
    return scaled;
}

Lease Memories::duplicate(const Lease& image) {
    if (!image) return {};
    Lease twin = device_.pool.take(image->layout());
    copy(device_.state, *image, *twin);
    return twin;
}

void Memories::keep_copy(Entry& entry) {
    if (entry.earlier) return;
    entry.earlier = duplicate(entry.image);
    copied_.push_back(&entry);
}

void Memories::rewind() {
    for (Entry* entry : copied_) {
        entry->image.reset();
        if (entry->earlier) entry->image = duplicate(*entry->earlier);
    }
}

void Memories::drop_copies() {
    for (Entry* entry : copied_) entry->earlier.reset();
    copied_.clear();
}

void Memories::forget() {
    drop_copies();
    for (auto& [key, entry] : entries_) entry.image.reset();
}

}  // namespace weft::opengl
