#include "plan/graph_lowering.h"

#include <algorithm>

#include "assets/image/cube_map.h"
#include "plan/work.h"

namespace weft {

std::optional<Id<Camera>> GraphLowering::camera_of(const Choice<std::optional<Ref<Camera>>>& choice) const {
    const auto& named = choice.pick(scope().chooser());
    if (named) return named->id;
    return cameras.empty() ? std::nullopt : std::optional(Id<Camera>{0});
}

const CameraView& GraphLowering::view_of(Id<Camera> camera, const PassAction& action) {
    const CameraSource& source = cameras[camera];
    const int iteration = source.iteration_in(action).value_or(0);
    const int face = source.camera->cube ? action.layer % static_cast<int>(cube_faces) : 0;
    const auto [found, is_new] = camera_views.try_emplace({camera, iteration, face});
    if (is_new) found->second = CameraView::of(*source.camera, *source.scope, source.steered, iteration, face);
    return found->second;
}

Id<Version> GraphLowering::version_of(const Input& input, const Action& action) {
    if (const auto* texture = std::get_if<Id<Texture>>(&input.from)) {
        if (!input.layer) return textures[*texture];
        const Scalar layer = scope().evaluate(input.layer, action.iteration).front();
        return shared.layer_of(textures[*texture], static_cast<int>(scope().whole_number(layer, input.layer.at)));
    }
    const auto read = std::ranges::find(action.reads, &input, &Read::input);
    return subresources.seen_by(
        {&action.reads.at(read - action.reads.begin()), action.reads.data() + action.reads.size()});
}

Id<Version> GraphLowering::version_of(Id<Buffer> buffer, const Action& action) {
    const auto read =
        std::ranges::find(action.reads, structure.buffers[buffer].value().subresource, &Read::subresource);
    return subresources.seen_by(
        {&action.reads.at(read - action.reads.begin()), action.reads.data() + action.reads.size()});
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
