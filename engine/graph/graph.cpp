#include "graph/graph.h"

namespace weft {

void for_each_item(const std::vector<Item>& items, const std::function<void(const Item&)>& visit) {
    for (const Item& item : items) {
        visit(item);
        if (const auto* group = std::get_if<Group>(&item)) for_each_item(group->passes, visit);
    }
}

std::vector<const Bindings*> all_bindings(const Graph& graph, const Pass& pass) {
    std::vector<const Bindings*> all{&pass};
    if (!pass.draws) return all;
    for (const Ref<Draw>& ref : *pass.draws) {
        const Draw& draw = graph.draws[ref.id];
        all.push_back(&draw);
        for (const auto& material : draw.materials) all.push_back(&material.value);
    }
    return all;
}

}  // namespace weft
