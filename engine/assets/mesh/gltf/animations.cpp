#include "assets/mesh/gltf/animations.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "assets/mesh/gltf/accessors.h"

namespace weft::gltf {
namespace {

Track read_track(const Document& document, const tinygltf::AnimationSampler& sampler, Track::Property property) {
    Track track{.property = property,
                .times = read_attribute(document, sampler.input).values,
                .values = read_attribute(document, sampler.output).values};
    if (sampler.interpolation == "STEP") track.interpolation = Track::Interpolation::step;
    if (sampler.interpolation == "CUBICSPLINE") track.interpolation = Track::Interpolation::cubic_spline;
    const bool finite = std::ranges::all_of(track.times, [](float time) { return std::isfinite(time); });
    if (track.times.empty() || !finite || !std::ranges::is_sorted(track.times))
        document.fail(fmt::format("accessor {} needs an animation's times, in rising order", sampler.input));

    const std::size_t values = track.times.size() * (track.interpolation == Track::Interpolation::cubic_spline ? 3 : 1);
    if (property == Track::Property::rotation) track.width = 4;
    if (property == Track::Property::weights) track.width = std::max<std::size_t>(track.values.size() / values, 1);
    if (track.values.size() < values * track.width) {
        document.fail(fmt::format("accessor {} has {} numbers, but an animation's {} times need {}", sampler.output,
                                  track.values.size(), track.times.size(), values * track.width));
    }
    return track;
}

}  // namespace

void read_animations(const Document& document, Rig& rig) {
    using enum Track::Property;
    const std::map<std::string, Track::Property> properties{
        {"translation", translation}, {"rotation", rotation}, {"scale", scale}, {"weights", weights}};
    for (const tinygltf::Animation& source : document.model().animations) {
        Animation animation{source.name};
        for (const tinygltf::AnimationChannel& channel : source.channels) {
            const auto property = properties.find(channel.target_path);
            if (channel.target_node < 0 || property == properties.end()) continue;
            document.item(document.model().nodes, channel.target_node, "node");
            const auto& sampler = document.item(source.samplers, channel.sampler, "animation sampler");
            animation.tracks.push_back(read_track(document, sampler, property->second));
            animation.tracks.back().node = channel.target_node;
        }
        rig.add(std::move(animation));
    }
}

}  // namespace weft::gltf
