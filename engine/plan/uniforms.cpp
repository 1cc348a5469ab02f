#include "plan/uniforms.h"

#include <fmt/core.h>

#include "base/overloaded.h"
#include "check/codes.h"
#include "plan/raster_state.h"

namespace weft {
namespace {

template <std::size_t N>
Scalars floats(const std::array<float, N>& numbers) {
    return constants(std::vector<double>(numbers.begin(), numbers.end()));
}

Scalar aspect_of(const RasterState& state, Formulas& formulas) {
    return formulas.call(Intrinsic::divide,
                         {state.viewport[2], formulas.call(Intrinsic::max, {state.viewport[3], {1}})});
}

/// Returns the camera whose projection a uniform is, if it is one.
std::optional<Id<Camera>> projected_by(const GraphLowering& lowering, const PassAction& action,
                                       const Uniform& uniform) {
    const Pass& pass = action.pass;
    const Draw* draw = pass.draws->empty() ? nullptr : &lowering.graph().draws[pass.draws->front().id];
    const UniformSource source = find_source({lowering.graph(), pass, draw, *full_screen_triangle()}, uniform);
    const auto* entry = std::get_if<const Entry<UniformValue>*>(&source);
    if (const auto* named = entry ? std::get_if<CameraValue>(&(*entry)->value) : nullptr) {
        const bool projects = named->part == CameraPart::projection || named->part == CameraPart::view_projection;
        return projects ? std::optional(named->camera) : std::nullopt;
    }
    const auto* builtin = entry ? std::get_if<Builtin>(&(*entry)->value) : std::get_if<Builtin>(&source);
    const bool projects = builtin && (*builtin == Builtin::projection || *builtin == Builtin::model_view_projection);
    return projects ? lowering.camera_of(action.pass.camera) : std::nullopt;
}

/// Returns the camera that a pass with draws sees through: its own, unless its vertices are given only another's
/// projection.
std::optional<Id<Camera>> drawing_camera(const GraphLowering& lowering, const PassAction& action) {
    const std::optional<Id<Camera>> own = lowering.camera_of(action.pass.camera);
    std::optional<Id<Camera>> other;
    for (const auto& shader : action.program.value()) {
        if (shader->stage == Stage::fragment) break;
        for (const Uniform& uniform : shader->uniforms) {
            const auto camera = uniform.used ? projected_by(lowering, action, uniform) : std::nullopt;
            if (camera == own) return own;
            if (!other) other = camera;
        }
    }
    return other ? other : own;
}

/// Makes a number one that a uniform of that type can hold.
Scalar converted(Scalar number, ScalarType type, Formulas& formulas) {
    if (type == ScalarType::boolean) return formulas.call(Intrinsic::not_equal, {number, {0}});
    if (type != ScalarType::int32 && type != ScalarType::uint32) return number;
    const Scalar least{type == ScalarType::int32 ? -0x1p31 : 0};
    const Scalar most{least.value + 0x1p32 - 1};
    return formulas.call(Intrinsic::min,
                         {most, formulas.call(Intrinsic::max, {least, formulas.call(Intrinsic::floor, {number})})});
}

}  // namespace

UniformBinding UniformBinder::bind(const Uniform& uniform) {
    Scalars value = std::visit(Overloaded{
                                   [&](const Entry<UniformValue>* entry) { return value_of(entry->value); },
                                   [&](Id<Param> param) { return lowering_.scope().param(param); },
                                   [&](Builtin builtin) { return value_of(builtin); },
                                   [&](Initialiser) { return constants(uniform.initialiser); },
                                   [](Missing) { return Scalars{}; },
                               },
                               find_source(site_, uniform));
    if (std::ssize(value) != uniform.type.components()) {
        // The checker does not try every combination where a pass has very many choices.
        throw Failure(code::missing_uniform, site_.pass.at,
                      fmt::format("with these params, the {} '{}' has no value that fits it", to_string(uniform.type),
                                  uniform.name));
    }
    for (Scalar& number : value) number = converted(number, uniform.type.scalar, formulas_);
    return {uniform.driver_name, uniform.type, !uniform.block.empty(), std::move(value)};
}

Scalars UniformBinder::value_of(const UniformValue& value) {
    return std::visit(
        Overloaded{
            [&](const Value& plain) { return lowering_.scope().evaluate(plain, action_.iteration); },
            [&](Builtin builtin) { return value_of(builtin); },
            [&](CameraValue named) { return value_of(named.part, named.camera, drawing_aspect(named.camera)); },
            [&](LutValue named) { return value_of(named); },
        },
        value);
}

Scalars UniformBinder::value_of(Builtin builtin) {
    using Kind = Variable::Kind;
    const Material& material = site_.part.material;
    switch (builtin) {
        case Builtin::time: return {formulas_.input({Kind::time})};
        case Builtin::delta: return {formulas_.input({Kind::delta})};
        case Builtin::frame: return {formulas_.input({Kind::frame})};
        case Builtin::mouse: return {formulas_.input({Kind::mouse, 0, 0}), formulas_.input({Kind::mouse, 0, 1})};
        case Builtin::resolution: return {state_.viewport[2], state_.viewport[3]};
        case Builtin::model: return model();
        case Builtin::view: return own_camera(CameraPart::view);
        case Builtin::projection: return own_camera(CameraPart::projection);
        case Builtin::model_view_projection:
            return multiply(own_camera(CameraPart::view_projection), model(), formulas_);
        case Builtin::previous_model: return previous(model());
        case Builtin::previous_view_projection: return previous(own_camera(CameraPart::view_projection));
        case Builtin::normal_matrix: return normal_matrix(model(), formulas_);
        case Builtin::camera_position: return own_camera(CameraPart::position);
        case Builtin::base_color: return floats(material.base_color);
        case Builtin::emissive: return floats(material.emissive);
        case Builtin::alpha_cutoff: return {{material.alpha_cutoff}};
        case Builtin::normal_scale: return {{material.normal_scale}};
        case Builtin::occlusion_strength: return {{material.occlusion_strength}};
        case Builtin::unlit: return {{material.unlit ? 1.0 : 0.0}};
        case Builtin::metallic: return {{material.metallic}};
        case Builtin::roughness: break;
    }
    return {{material.roughness}};
}

Scalars UniformBinder::value_of(LutValue named) {
    const LutDomains& domains = lowering_.structure.textures[named.texture].lut;
    const LutDomain& domain = named.part.of_curves ? domains.curves : domains.cube;
    if (component_count(named.part) == 1) return {{1.0 * domain.size}};
    return floats(named.part.measure == LutPart::Measure::min ? domain.min : domain.max);
}

Scalars UniformBinder::value_of(CameraPart part, std::optional<Id<Camera>> id, Scalar aspect) {
    if (!id) return part == CameraPart::position ? Scalars(3) : identity_matrix();
    const CameraView& camera = lowering_.cameras[*id];
    switch (part) {
        case CameraPart::view: return camera.view;
        case CameraPart::projection: return camera.projection(aspect, formulas_);
        case CameraPart::view_projection: return multiply(camera.projection(aspect, formulas_), camera.view, formulas_);
        case CameraPart::position: return camera.position;
        case CameraPart::near: return {camera.near};
        case CameraPart::far: break;
    }
    return {camera.far};
}

Scalars UniformBinder::own_camera(CameraPart part) { return value_of(part, camera_, aspect_of(state_, formulas_)); }

Scalars UniformBinder::model() {
    if (!site_.draw) return identity_matrix();
    const Transform& transform = site_.draw->transform;
    Scalars own = model_matrix(transform, lowering_.scope(), action_.iteration);
    if (!transform.parent) return own;
    return multiply(inverse(lowering_.cameras[transform.parent->id].view, formulas_), own, formulas_);
}

Scalars UniformBinder::previous(Scalars scalars) {
    for (Scalar& scalar : scalars) scalar = formulas_.previous(scalar);
    return scalars;
}

/// A light's matrix must be the one that its shadow map was drawn with, whatever the shape of the pass that asks.
Scalar UniformBinder::drawing_aspect(Id<Camera> camera) {
    const Scalar own = aspect_of(state_, formulas_);
    if (site_.draw && drawing_camera(lowering_, action_) == camera) return own;
    const auto [known, is_new] = lowering_.drawing_aspects.try_emplace(camera);
    if (!is_new) return known->second.value_or(own);
    for (const PassAction& action : lowering_.structure.passes()) {
        if (!action.on || !action.pass.draws || drawing_camera(lowering_, action) != camera) continue;
        const Extent size = lowering_.structure.image(action.first_target()).layout.size;
        known->second = aspect_of(raster_state(action, lowering_.scope(), size), formulas_);
        break;
    }
    return known->second.value_or(own);
}

}  // namespace weft
