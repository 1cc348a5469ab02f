#include "plan/graph_lowering.h"

#include <algorithm>

#include "plan/work.h"

namespace weft {

std::optional<Id<Camera>> GraphLowering::camera_of(const Choice<std::optional<Ref<Camera>>>& choice) const {
    const auto& named = choice.pick(scope().chooser());
    if (named) return named->id;
    return cameras.empty() ? std::nullopt : std::optional(Id<Camera>{0});
}

Id<Version> GraphLowering::version_of(const Input& input, const Action& action) {
    if (const auto* texture = std::get_if<Id<Texture>>(&input.from)) return textures[*texture];
    const auto read = std::ranges::find(action.reads, &input, &Read::input);
    return subresources.seen_by(action.reads.at(read - action.reads.begin()));
}

Id<Version> GraphLowering::version_of(Id<Buffer> buffer, const Action& action) {
    const auto read =
        std::ranges::find(action.reads, structure.buffers[buffer].value().subresource, &Read::subresource);
    return subresources.seen_by(action.reads.at(read - action.reads.begin()));
}

Id<InstanceData> GraphLowering::elements_of(const Buffer& buffer, const BufferAttribute& attribute) {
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
