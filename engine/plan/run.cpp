#include "plan/run.h"

#include <algorithm>

#include "plan/work.h"

namespace weft {

std::optional<Id<Camera>> Run::camera_of(const Action& action) const {
    const auto& named = (action.pass ? action.pass->camera : action.use->camera).pick(scope().chooser());
    if (named) return named->id;
    return cameras.empty() ? std::nullopt : std::optional(Id<Camera>{0});
}

Id<Version> Run::version_of(const Input& input, const Action& action) {
    if (const auto* texture = std::get_if<Id<Texture>>(&input.from)) return textures[*texture];
    const auto read = std::ranges::find(action.reads, &input, &Read::input);
    return surfaces.seen_by(action.reads.at(read - action.reads.begin()));
}

Id<Version> Run::version_of(Id<Buffer> buffer, const Action& action) {
    const auto read = std::ranges::find(action.reads, structure.buffers[buffer].value().surface, &Read::surface);
    return surfaces.seen_by(action.reads.at(read - action.reads.begin()));
}

Id<InstanceData> Run::elements_of(const Buffer& buffer, const BufferAttribute& attribute) {
    const auto [found, is_new] = instance_data.try_emplace(&attribute);
    if (is_new) {
        count_instance_data(*this, buffer, attribute, instance_count(buffer, scope(), hosted));
        const auto given = std::ranges::find(hosted, &attribute, &HostElements::attribute);
        found->second = plan.instance_data.add({key + buffer.name + '\0' + attribute.name,
                                                {structure.graph, &attribute},
                                                buffer.table,
                                                instance_arguments(buffer, attribute, scope(), hosted),
                                                given == hosted.end() ? nullptr : given->components});
    }
    return found->second;
}

}  // namespace weft
