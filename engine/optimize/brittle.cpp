#include "optimize/brittle.h"

#include <algorithm>
#include <set>

#include "base/reversed.h"

namespace weft {

IdVector<bool, Version> find_brittle_versions(const Plan& plan) {
    IdVector<bool, Version> brittle;
    for (const Version& version : plan.versions) brittle.add(version.layout.format == Format::r11g11b10f);
    for (const Step& step : reversed(plan.steps)) {
        if (std::ranges::none_of(written_by(step), [&](Id<Version> version) -> bool { return brittle[version]; }))
            continue;
        for (const Id<Version> source : read_by(step)) {
            if (info(plan.versions[source].layout.format).encoding == Encoding::floating) brittle[source] = true;
        }
    }
    return brittle;
}

bool gathers(const ir::Kernel& kernel) {
    std::set<ir::Ref> textures;
    return std::ranges::any_of(live_nodes(kernel), [&](ir::Ref ref) {
        const ir::Node& node = kernel.code[ref];
        return is_read(node.op) && (node.depth > 0 || !textures.insert(node.operands[0]).second);
    });
}

}  // namespace weft
