#include <set>

#include "plan/instances.h"
#include "plan/lower.h"
#include "plan/matrices.h"

namespace weft {
namespace {

void require_sound_draw(const Draw& draw, const PassAction& action, const Structure& structure) {
    const Scope& scope = structure.scope;
    // An object's values may name an `iteration` that this pass lacks.
    scope.evaluate(draw.when, action.iteration);
    model_matrix(draw.transform, scope, action.iteration);
    if (draw.animation) scope.evaluate(draw.animation->time, action.iteration);
    for (const auto& material : draw.materials) scope.evaluate(material.value.when, action.iteration);
    for (const auto& uniform : draw.uniforms) {
        if (const auto* value = std::get_if<Value>(&uniform.value)) scope.evaluate(*value, action.iteration);
    }
    if (const auto* count = std::get_if<Value>(&draw.instances)) {
        if (is_constant(*count)) instance_count(*count, scope);
        return;
    }
    const Buffer& buffer = structure.graph->buffers[std::get<Ref<Buffer>>(draw.instances).id];
    if (buffer.stored || !is_constant(buffer.count)) return;
    for (const BufferAttribute& attribute : buffer.attributes) instance_arguments(buffer, attribute, scope, {});
}

}  // namespace

void require_sound_draws(const Structure& structure) {
    std::set<const Pass*> seen;
    for (const AnyAction& any : structure.actions) {
        if (const auto* use = std::get_if<UseAction>(&any); use && use->used) require_sound_draws(*use->used);
        const auto* action = std::get_if<PassAction>(&any);
        if (!action || !action->pass.draws || !seen.insert(&action->pass).second) continue;
        for (const Ref<Draw>& draw : *action->pass.draws)
            require_sound_draw(structure.graph->draws[draw.id], *action, structure);
    }
}

}  // namespace weft
