#include "plan/images.h"

#include <algorithm>
#include <cstring>

#include <fmt/core.h>

#include "assets/image/cube_map.h"
#include "assets/image/pixels.h"
#include "plan/raster_state.h"

namespace weft {
namespace {

template <class Sample>
std::shared_ptr<const Image> one_pixel(SampleType type, std::array<Sample, 4> color) {
    const auto image = std::make_shared<Image>(Image{{1, 1}, type, std::vector<std::byte>(sizeof(color))});
    std::memcpy(image->pixels.data(), color.data(), sizeof(color));
    return image;
}

}  // namespace

Id<Version> SharedImages::picture(const std::shared_ptr<const Image>& image, const ImageLayout& layout,
                                  const std::string& name) {
    const auto [found, is_new] = pictures_.try_emplace({image.get(), layout.format});
    if (is_new) found->second = plan_.versions.add({name, layout, Version::Picture{image}});
    return found->second;
}

Id<Version> SharedImages::flat_picture(const std::shared_ptr<const Image>& image, bool srgb, const std::string& name) {
    return picture(image, {texture_format(image->type, srgb), image->size}, name);
}

Id<Version> SharedImages::transparent_black(ImageShape shape) {
    const auto layers = [](int count) {
        return std::make_shared<const Image>(blank_image({1, count}, SampleType::uint8));
    };
    static const std::array by_shape{layers(1), layers(cube_faces), layers(1)};
    const auto& black = by_shape.at(static_cast<std::size_t>(shape));
    return picture(black, texture_layout(*black, Format::rgba8, shape), "transparent black");
}

Id<Version> SharedImages::material_map(const Material& material, MaterialMap map, bool linear) {
    static const auto white = one_pixel<std::uint8_t>(SampleType::uint8, {255, 255, 255, 255});
    static const auto flat = one_pixel<float>(SampleType::float32, {0.5, 0.5, 1, 1});
    if (map == MaterialMap::normal) {
        return material.normal_map ? flat_picture(material.normal_map, false, material.name + " normal map")
                                   : flat_picture(flat, false, "flat normal");
    }
    const auto& image = map == MaterialMap::base_color ? material.base_color_map : material.emissive_map;
    return image ? flat_picture(image, linear, material.name + " map") : flat_picture(white, false, "white");
}

Id<Version> SharedImages::resolved(Id<Version> version) {
    if (plan_.versions[version].layout.samples == 1) return version;
    const auto [found, is_new] = resolved_.try_emplace(version);
    if (is_new) {
        Version single{plan_.versions[version].name, plan_.versions[version].layout};
        single.layout.samples = 1;
        found->second = plan_.versions.add(std::move(single));
        plan_.steps.push_back({{}, Resolve{version, found->second}});
    }
    return found->second;
}

SurfaceTracker::SurfaceTracker(const Structure& structure, std::string prefix, const std::string& key, Plan& plan,
                               SharedImages& shared)
    : structure_(structure),
      prefix_(std::move(prefix)),
      plan_(plan),
      shared_(shared),
      current_(structure.surfaces.size()),
      cleared_(structure.surfaces.size()),
      before_(structure.surfaces.size()),
      left_by_(structure.actions.size()) {
    for (const Id<Surface> id : structure.surfaces.ids()) {
        const Surface& surface = structure.surfaces[id];
        const Writable& attachment = structure.declaration_of(id);
        if (surface.buffer || !attachment.remembered()) continue;
        const Id<Version> before = remember(id);
        memories_.emplace_back(
            id, Memory{fmt::format("{}{}[{}]", key, attachment.name, surface.level), clear_value(id), before, before});
    }
}

void SurfaceTracker::declare(Id<Surface> buffer, Id<Version> declared, std::string key) {
    current_[buffer] = cleared_[buffer] = declared;
    if (!structure_.declaration_of(buffer).persistent) return;
    const Id<Version> before = remember(buffer);
    memories_.emplace_back(buffer, Memory{std::move(key), {}, before, before, declared});
}

Id<Version> SurfaceTracker::remember(Id<Surface> surface) {
    Version version = version_of(surface);
    version.origin = Version::Remembered{};
    const Id<Version> before = plan_.versions.add(std::move(version));
    before_[surface] = before;
    if (structure_.declaration_of(surface).persistent) current_[surface] = before;
    return before;
}

Target SurfaceTracker::draw_to(Id<Surface> surface, bool overwritten) {
    const Target target =
        overwritten || current_[surface]
            ? Target{overwritten ? std::nullopt : current_[surface], {}, {}, plan_.versions.add(version_of(surface))}
            : cleared_target(surface);
    current_[surface] = target.result;
    return target;
}

void SurfaceTracker::adopt(Id<Surface> surface, Id<Version> version) {
    plan_.versions[version].name = version_of(surface).name;
    current_[surface] = version;
}

void SurfaceTracker::record(Id<Action> action) {
    for (const Id<Surface> surface : structure_.actions[action].writes) left_by_[action].push_back(current_[surface]);
}

Id<Version> SurfaceTracker::seen_by(const Read& read) {
    Contents contents = read.from_previous_frame ? before_[read.surface] : std::nullopt;
    if (read.writer) {
        const std::vector<Id<Surface>>& writes = structure_.actions[*read.writer].writes;
        contents = left_by_[*read.writer].at(std::ranges::find(writes, read.surface) - writes.begin());
    }
    return shared_.resolved(materialised(read.surface, contents));
}

void SurfaceTracker::finish(const Feeding& wanted) {
    for (auto& [surface, memory] : memories_) {
        const Surface& held = structure_.surfaces[surface];
        if (held.buffer ? wanted.buffers[*held.buffer] : wanted.attachments[held.attachment])
            memory.after = latest(surface);
        plan_.memories.push_back(std::move(memory));
    }
}

Version SurfaceTracker::version_of(Id<Surface> surface) const {
    const Surface& image = structure_.surfaces[surface];
    const std::string name = prefix_ + structure_.declaration_of(surface).name;
    if (image.buffer) return {name, plan_.versions[cleared_[surface].value()].layout};
    return {image.level == 0 ? name : fmt::format("{}[{}]", name, image.level), image.layout};
}

Id<Version> SurfaceTracker::materialised(Id<Surface> surface, Contents contents) {
    if (!contents) contents = cleared_[surface];
    if (contents) return *contents;
    const ImageLayout& layout = structure_.surfaces[surface].layout;
    const Target target = cleared_target(surface);
    Render render{.state = plain_state(layout.size)};
    if (is_depth(layout.format)) {
        render.depth_stencil = target;
    } else {
        render.colors = {target};
    }
    plan_.steps.push_back({{}, std::move(render)});
    cleared_[surface] = target.result;
    return target.result;
}

Target SurfaceTracker::cleared_target(Id<Surface> surface) {
    Target target{.clear = clear_value(surface), .result = plan_.versions.add(version_of(surface))};
    if (has_stencil(structure_.surfaces[surface].layout.format)) target.clear_stencil = Scalar{0};
    return target;
}

std::array<Scalar, 4> SurfaceTracker::clear_value(Id<Surface> surface) const {
    const Attachment& attachment = structure_.graph->attachments[structure_.surfaces[surface].attachment];
    if (attachment.clear) return clear_color(structure_.scope.evaluate(attachment.clear));
    return {Scalar{attachment.holds_depth() ? 1.0 : 0.0}};
}

}  // namespace weft
