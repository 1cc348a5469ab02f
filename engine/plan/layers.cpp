// This is the part of SubresourceTracker that deals with several layers or levels at once.
//
// Passes draw to one 2D part at a time, so each part has versions of its own, which the optimiser treats as it does any
// other image. A sampler or image uniform that sees several parts needs a single texture, and gets the result of a
// Gather step. What a layered image uniform writes stays in one piece until a pass needs a part of it.

#include <algorithm>

#include <fmt/core.h>

#include "plan/images.h"

namespace weft {

Version SubresourceTracker::version_of_layers(Id<Subresource> subresource) const {
    const ImageSubresource& image = structure_.image(subresource);
    const Writable& owner = structure_.declaration_of(subresource);
    const std::string name = prefix_ + owner.name;
    return {image.level == 0 ? name : fmt::format("{}[{}]", name, image.level),
            structure_.attachments[image.attachment].layout.at_level(image.level),
            {},
            &owner};
}

Id<Version> SubresourceTracker::latest_layers(Id<Subresource> subresource) {
    const ImageLayout layout = version_of_layers(subresource).layout.image();
    if (layout.is_plain()) return latest(subresource);
    std::vector<Contents> parts;
    for (const Id<Subresource> layer : structure_.layers_beside(subresource)) parts.push_back(current_[layer]);
    return gathered(subresource, layout, std::move(parts));
}

Target SubresourceTracker::draw_to_layers(Id<Subresource> subresource) {
    const std::vector<Id<Subresource>>& layers = structure_.layers_beside(subresource);
    Target target;
    if (std::ranges::any_of(layers, [&](Id<Subresource> layer) { return current_[layer].has_value(); })) {
        target.over = latest_layers(subresource);
    } else {
        target.clear = clear_value(subresource);
    }
    target.result = plan_.versions.add(version_of_layers(subresource));
    for (const Id<Subresource> layer : layers) current_[layer] = target.result;
    return target;
}

Id<Version> SubresourceTracker::gathered(Id<Subresource> first, const ImageLayout& layout,
                                         std::vector<Contents> parts) {
    // It starts from whichever version of this layout has the most parts right already, and fills in the rest.
    std::optional<Gathered> base;
    std::size_t most_shared = 0;
    const auto consider = [&](Gathered candidate) {
        std::size_t shared = 0;
        for (std::size_t i = 0; i < parts.size(); ++i) shared += parts[i] && parts[i] == candidate.parts[i] ? 1 : 0;
        if (shared <= most_shared && candidate.parts != parts) return;
        most_shared = shared;
        base = std::move(candidate);
    };
    const auto whole = std::ranges::find_if(
        parts, [&](Contents part) { return part && plan_.versions[*part].layout.image() == layout; });
    if (whole != parts.end()) consider({whole->value(), std::vector(parts.size(), *whole)});
    if (const auto last = last_gathered_.find({first, layout}); last != last_gathered_.end()) consider(last->second);
    if (base && base->parts == parts) return base->version;

    Gather gather{.target = {.over = base ? Contents(base->version) : std::nullopt}, .clear = clear_value(first)};
    const std::vector<ImagePart> places = layout.parts();
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const Contents part = parts[i];
        if (base && base->parts[i] == part) continue;
        Gather::Piece piece{.source = part ? Contents(shared_.resolved(*part)) : std::nullopt, .to = places[i]};
        if (part && plan_.versions[*part].layout.image().shape != ImageShape::flat)
            piece.from.layer = structure_.image(first).layer + places[i].layer;
        gather.pieces.push_back(piece);
    }
    Version version = layout.shape == ImageShape::flat ? version_of(first) : version_of_layers(first);
    version.layout = layout;
    const Id<Version> result = gather.target.result = plan_.versions.add(std::move(version));
    plan_.steps.push_back({{}, std::move(gather)});
    last_gathered_[{first, layout}] = {result, std::move(parts)};
    return result;
}

}  // namespace weft
