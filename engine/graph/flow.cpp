#include "graph/flow.h"

namespace weft {

IdVector<bool, Attachment> attachments_feeding(const Graph& graph, std::span<const Id<Attachment>> results) {
    // For each pass and use, what its targets depend on; and for each attachment, which of those write it.
    std::vector<std::vector<Id<Attachment>>> sources;
    IdVector<std::vector<std::size_t>, Attachment> writers(graph.attachments.size());
    const auto add_reads = [&](const Entries<Input>& inputs) {
        for (const auto& input : inputs) {
            if (const auto* attachment = std::get_if<Id<Attachment>>(&input.value.from))
                sources.back().push_back(*attachment);
        }
    };
    const auto add_write = [&](const Ref<Attachment>& target) { writers[target.id].push_back(sources.size() - 1); };

    for_each<Pass>(graph, [&](const Pass& pass) {
        sources.emplace_back();
        for (const Bindings* bindings : all_bindings(graph, pass)) add_reads(bindings->inputs);
        for (const Ref<Attachment>& target : pass.color) add_write(target);
        if (!pass.depth_stencil) return;
        add_write(*pass.depth_stencil);
        sources.back().push_back(pass.depth_stencil->id);
    });
    for_each<Use>(graph, [&](const Use& use) {
        sources.emplace_back();
        add_reads(use.inputs);
        add_write(use.color);
        for (const Use::Output& output : use.outputs) add_write(output.outer);
    });

    IdVector<bool, Attachment> feeds(graph.attachments.size());
    std::vector<Id<Attachment>> pending(results.begin(), results.end());
    while (!pending.empty()) {
        const Id<Attachment> attachment = pending.back();
        pending.pop_back();
        if (feeds[attachment]) continue;
        feeds[attachment] = true;
        for (const std::size_t writer : writers[attachment]) {
            pending.insert(pending.end(), sources[writer].begin(), sources[writer].end());
            sources[writer].clear();
        }
    }
    return feeds;
}

}  // namespace weft
