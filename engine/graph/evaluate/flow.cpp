#include "graph/evaluate/flow.h"

namespace weft {
namespace {

using Carrier = std::variant<Id<Attachment>, Id<Buffer>>;

/// Dataflow lists what each pass and use reads, and which of them may write each target.
struct Dataflow {
    std::vector<std::vector<Carrier>> sources;
    std::map<Carrier, std::vector<std::size_t>> writers;

    void add(const Graph& graph, const Pass& pass) {
        sources.emplace_back();
        for (const Bindings* bindings : all_bindings(graph, pass)) add_reads(bindings->inputs);
        for (const Ref<Attachment>& target : pass.color) add_write(target.id);
        if (pass.depth_stencil) add_update(pass.depth_stencil->id);
        // Only the shader knows which of these are `readonly`.
        for (const auto& image : pass.images) {
            if (const auto* attachment = std::get_if<Id<Attachment>>(&image.value.from)) add_update(*attachment);
        }
        for (const auto& block : pass.storage) add_update(block.value.id);
        if (!pass.draws) return;
        for (const Ref<Draw>& draw : *pass.draws) {
            if (const auto* buffer = std::get_if<Ref<Buffer>>(&graph.draws[draw.id].instances))
                sources.back().emplace_back(buffer->id);
        }
    }

    void add(const Use& use) {
        sources.emplace_back();
        add_reads(use.inputs);
        add_write(use.color.id);
        for (const Use::Output& output : use.outputs) add_write(output.outer.id);
    }

    void add_reads(const Entries<Input>& inputs) {
        for (const auto& input : inputs) {
            if (const auto* attachment = std::get_if<Id<Attachment>>(&input.value.from))
                sources.back().emplace_back(*attachment);
        }
    }

    void add_write(Carrier target) { writers[target].push_back(sources.size() - 1); }

    void add_update(Carrier target) {
        add_write(target);
        sources.back().push_back(target);
    }
};

}  // namespace

Feeding find_feeding(const Graph& graph, std::span<const Id<Attachment>> results) {
    Dataflow flow;
    for_each<Pass>(graph, [&](const Pass& pass) { flow.add(graph, pass); });
    for_each<Use>(graph, [&](const Use& use) { flow.add(use); });

    Feeding feeding{IdVector<bool, Attachment>(graph.attachments.size()), IdVector<bool, Buffer>(graph.buffers.size())};
    std::vector<Carrier> pending(results.begin(), results.end());
    while (!pending.empty()) {
        const Carrier next = pending.back();
        pending.pop_back();
        const auto* buffer = std::get_if<Id<Buffer>>(&next);
        auto feeds = buffer ? feeding.buffers[*buffer] : feeding.attachments[std::get<Id<Attachment>>(next)];
        if (feeds) continue;
        feeds = true;
        for (const std::size_t writer : flow.writers[next]) {
            pending.insert(pending.end(), flow.sources[writer].begin(), flow.sources[writer].end());
            flow.sources[writer].clear();
        }
    }
    return feeding;
}

}  // namespace weft
