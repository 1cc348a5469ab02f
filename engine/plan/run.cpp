#include "plan/run.h"

#include <algorithm>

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

}  // namespace weft
