#include "gl/resources/memories.h"

#include "gl/resources/transfer.h"

namespace weft::opengl {

Memories::Memories(Device& device)
    : device_(device),
      scale_depth_(device, "void main() { gl_FragDepth = texture(source, v_texcoord).r; }", ScreenPass::Writes::depth) {
}

void Memories::fit(Entry& entry, const ImageLayout& layout, const ClearValue& initial) {
    if (entry.resource && entry.resource->layout() == Layout(layout)) return;
    const auto converts = [&](const ImageLayout& old) {
        const bool is_plain = layout.is_plain() && !is_integer(old.format) && !is_integer(layout.format);
        return old.shape == layout.shape && old.layers == layout.layers &&
               (is_plain ? is_depth(old.format) == is_depth(layout.format) : old.format == layout.format);
    };
    if (!entry.resource || !converts(entry.resource->image().layout())) {
        entry.resource = device_.pool.take(layout);
        clear(device_.state, entry.resource->image(), initial);
        return;
    }
    if (!layout.is_plain()) {
        entry.resource = rescaled_layers(entry.resource->image(), layout);
        return;
    }
    // A blit can change the sample count, or the size and format, but not both at once.
    const Lease resolved = with_samples(std::move(entry.resource), 1);
    entry.resource = with_samples(rescaled(resolved->image(), layout.format, layout.size), layout.samples);
}

void Memories::fit(Entry& entry, BufferLayout layout, const std::function<std::vector<std::uint32_t>()>& initial) {
    if (entry.resource && entry.resource->layout() == Layout(layout)) return;
    const Lease old = std::exchange(entry.resource, device_.pool.take(layout));
    entry.resource->buffer().write(initial());
    if (old) copy(old->buffer(), entry.resource->buffer());
}

Lease Memories::with_samples(Lease image, int samples) {
    ImageLayout layout = image->image().layout();
    if (std::exchange(layout.samples, samples) == samples) return image;
    Lease converted = device_.pool.take(layout);
    convert(device_.state, image->image(), converted->image());
    return converted;
}

Lease Memories::rescaled(GpuImage& image, Format format, Extent size) {
    Lease scaled = device_.pool.take(ImageLayout{format, size});
    if (!is_depth(format)) {
        convert(device_.state, image, scaled->image(), is_integer(format) ? GL_NEAREST : GL_LINEAR);
        return scaled;
    }
    // A blit does not filter depth, but only a blit can carry the stencil.
    if (has_stencil(format) && image.layout().format == format) {
        convert(device_.state, image, scaled->image());
    } else {
        clear(device_.state, scaled->image(), {});
    }
    scale_depth_.draw(image.texture(), Filter::linear, scaled->image());
    return scaled;
}

Lease Memories::rescaled_layers(GpuImage& image, const ImageLayout& layout) {
    Lease scaled = device_.pool.take(layout);
    const GLenum filter = is_depth(layout.format) || is_integer(layout.format) ? GL_NEAREST : GL_LINEAR;
    for (const ImagePart part : layout.parts()) convert(device_.state, {image, part}, {scaled->image(), part}, filter);
    return scaled;
}

Lease Memories::duplicate(const Lease& original) {
    if (!original) return {};
    Lease twin = device_.pool.take(original->layout());
    twin->layout().is_buffer() ? copy(original->buffer(), twin->buffer())
                               : copy(device_.state, original->image(), twin->image());
    return twin;
}

void Memories::keep_copy(Entry& entry) {
    if (entry.earlier) return;
    entry.earlier = duplicate(entry.resource);
    copied_.push_back(&entry);
}

void Memories::rewind() {
    for (Entry* entry : copied_) {
        entry->resource.reset();
        if (entry->earlier) entry->resource = duplicate(*entry->earlier);
    }
}

void Memories::drop_copies() {
    for (Entry* entry : copied_) entry->earlier.reset();
    copied_.clear();
}

void Memories::forget() {
    drop_copies();
    for (auto& [key, entry] : entries_) entry.resource.reset();
}

}  // namespace weft::opengl
