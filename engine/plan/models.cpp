#include "plan/models.h"

#include <algorithm>

#include "assets/mesh/posing.h"

namespace weft {
namespace {

/// Returns the attribute that a vertex input asks for, after the pass's renaming.
std::string_view wanted_attribute(const DrawCall& call, const DrawSite& site, const VertexBinding& binding) {
    const Varying& input = *std::ranges::find(call.program.front()->inputs, binding.driver_name, &Varying::driver_name);
    const auto* renamed = find_entry(site.pass.attributes, input.name);
    return renamed ? renamed->value : input.name;
}

bool reads_map(const Program& program, const DrawSite& site, const MaterialMapInfo& map) {
    const auto is_the_map = [&](const Sampler& sampler) {
        return sampler.used && sampler.name == map.sampler &&
               std::holds_alternative<MaterialMap>(find_source(site, sampler));
    };
    return site.part.material.map(map.map).image && std::ranges::any_of(program, [&](const auto& shader) {
               return std::ranges::any_of(shader->samplers, is_the_map);
           });
}

/// The checker has made sure of a name and of a written index. A param's index is clamped.
std::size_t find_animation(const Rig& rig, const AnimationName& wanted, const Scope& scope) {
    if (!wanted.index) return std::ranges::find(rig.animations, wanted.name, &Animation::name) - rig.animations.begin();
    const double index = scope.whole_number(scope.evaluate(wanted.index).front(), wanted.at);
    return static_cast<std::size_t>(std::clamp(index, 0.0, static_cast<double>(rig.animations.size() - 1)));
}

}  // namespace

bool is_drawn(const DrawSite& site, const Scope& scope, std::optional<int> iteration) {
    const Material& material = site.part.material;
    const Parts parts = site.draw->parts;
    if (parts != Parts::all && (parts == Parts::blended) != (material.alpha_mode == AlphaMode::blended)) return false;
    const auto* entry = find_entry(site.draw->materials, material.name);
    return !entry || scope.is_true(entry->value.when, iteration);
}

Sampling sampling_of(const TextureMap& map) {
    const auto wrap = [](MapWrap mode) {
        return mode == MapWrap::repeat ? Wrap::repeat : mode == MapWrap::clamp ? Wrap::clamp : Wrap::mirror;
    };
    Sampling sampling{map.mipmaps ? Filter::mipmap : map.nearest ? Filter::nearest : Filter::linear};
    sampling.wrap = {wrap(map.wrap[0]), wrap(map.wrap[1])};
    sampling.magnifies_nearest = map.mipmaps && map.nearest;
    return sampling;
}

void follow_first_map(DrawCall& call, const DrawSite& site) {
    const auto first =
        std::ranges::find_if(material_maps, [&](const auto& map) { return reads_map(call.program, site, map); });
    const VertexAttribute* own = first == material_maps.end() ? nullptr : site.part.find(first->texcoord);
    if (!own) return;
    for (VertexBinding& binding : call.vertex_inputs) {
        if (std::holds_alternative<const VertexAttribute*>(binding.source) &&
            wanted_attribute(call, site, binding) == attribute::texcoord)
            binding.source = own;
    }
}

void animate(DrawCall& call, const DrawSite& site, const Scope& scope, std::optional<int> iteration) {
    const PartRig* rig = site.part.rig.get();
    if (!rig || !site.draw->animation) return;
    const Playback& playback = *site.draw->animation;
    const Animation& animation =
        rig->rig->animations.at(find_animation(*rig->rig, playback.name.pick(scope.chooser()), scope));
    if (!rig->is_changed_by(animation)) return;

    const Scalar time = scope.evaluate(playback.time, iteration).front();
    call.pose = {&animation, time};
    for (VertexBinding& binding : call.vertex_inputs) {
        if (!std::holds_alternative<const VertexAttribute*>(binding.source)) continue;
        const std::string_view name = wanted_attribute(call, site, binding);
        if (name == attribute::position) binding.source = PosedAttribute{PosedAttribute::Kind::position, time};
        if (name == attribute::normal) binding.source = PosedAttribute{PosedAttribute::Kind::normal, time};
        if (name == attribute::tangent) binding.source = PosedAttribute{PosedAttribute::Kind::tangent, time};
        if (name == attribute::previous_position)
            binding.source = PosedAttribute{PosedAttribute::Kind::position, scope.formulas().previous(time)};
    }
}

}  // namespace weft
