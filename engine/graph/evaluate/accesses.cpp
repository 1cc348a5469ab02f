#include "graph/evaluate/accesses.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "graph/codes.h"
#include "graph/evaluate/fit.h"

namespace weft {
namespace {

bool declares_sampler(const Program& program, std::string_view name) {
    return std::ranges::any_of(program, [&](const auto& shader) { return shader->find_sampler(name) != nullptr; });
}

class AccessFinder {
public:
    AccessFinder(Structure& structure, SubresourceTable& subresources, Diagnostics& diagnostics)
        : structure_(structure), graph_(*structure.graph), subresources_(subresources), diagnostics_(diagnostics) {}

    void describe(PassAction& action) {
        describe_inputs(action);
        describe_images(action);
        describe_buffers(action);
        if (action.program) require_fitting_inputs(action.pass, *action.program, structure_, diagnostics_);
        if (!action.pass.computes()) describe_targets(action);
    }

private:
    void add_read(PassAction& action, const Ref<Buffer>& buffer) {
        if (const auto& stored = structure_.buffers[buffer.id])
            action.reads.push_back({nullptr, stored->subresource, buffer.at});
    }

    /// `variable` is null if the shader lacks it. The entry names the first of the `targets`.
    void add_store(PassAction& action, Entries<Id<Subresource>>& stores, Entry<Id<Subresource>> store,
                   std::span<const Id<Subresource>> targets, const ShaderVariable* variable) {
        const auto is_written = [&](Id<Subresource> target) { return std::ranges::count(action.writes, target) > 0; };
        if (action.on && variable && std::ranges::any_of(targets, is_written)) {
            diagnostics_.report(
                code::written_twice, store.at,
                fmt::format("'{}' is written under two names", structure_.declaration_of(store.value).name),
                "declare one 'readonly': it then sees the contents from before the pass");
        }
        subresources_.count_parts(targets.size(), store.at);
        action.writes.insert(action.writes.end(), targets.begin(), targets.end());
        stores.push_back(std::move(store));
    }

    /// An entry that the shader lacks counts as a write that is switched off, which leaves its target as it was.
    void describe_images(PassAction& action) {
        for (const auto& entry : action.pass.images) {
            const Input& input = entry.value;
            const ImageUniform* image = action.program ? find_image(*action.program, entry.name) : nullptr;
            if (image && !image->writes) {
                subresources_.add_read(action, input);
            } else if (const auto* attachment = std::get_if<Id<Attachment>>(&input.from)) {
                const auto found = subresources_.find(*attachment, input.level, input.layer, action);
                if (!found) continue;
                add_store(action, action.written_images, {entry.name, entry.at, *found},
                          input.layer ? std::vector{*found} : structure_.layers_beside(*found), image);
            }
        }
    }

    void describe_buffers(PassAction& action) {
        const Pass& pass = action.pass;
        for (const auto& entry : pass.storage) {
            StoredBuffer& stored = structure_.buffers[entry.value.id].value();
            const StorageBlock* block = action.program ? find_block(*action.program, entry.name) : nullptr;
            if (block && !stored.layout) stored.layout = block->layout;
            if (block && !block->writes) {
                add_read(action, entry.value);
            } else {
                add_store(action, action.written_blocks, {entry.name, entry.at, stored.subresource},
                          {&stored.subresource, 1}, block);
            }
        }
        if (!pass.draws) return;
        for (const Ref<Draw>& draw : *pass.draws) {
            if (const auto* buffer = std::get_if<Ref<Buffer>>(&graph_.draws[draw.id].instances))
                add_read(action, *buffer);
        }
    }

    void describe_inputs(PassAction& action) {
        const auto add_reads = [&](const Bindings& bindings, bool shared) {
            for (const auto& input : bindings.inputs) {
                // An object may have inputs for the shaders of other passes, such as the shadow map that this draws.
                if (!shared || (action.program && declares_sampler(*action.program, input.name)))
                    subresources_.add_read(
                        action, input.value,
                        action.program ? reach_of(*action.program, input.name, input.value, graph_) : InputReach{});
            }
        };
        add_reads(action.pass, false);
        if (!action.pass.draws) return;
        for (const Ref<Draw>& ref : *action.pass.draws) {
            const Draw& draw = graph_.draws[ref.id];
            add_reads(draw, !draw.name.empty());
            for (const auto& material : draw.materials) add_reads(material.value, !draw.name.empty());
        }
    }

    void describe_targets(PassAction& action) {
        const Pass& pass = action.pass;
        std::vector<std::pair<Id<Subresource>, Location>> targets;
        bool found_all = true;
        const auto add = [&](const Ref<Attachment>& target) {
            const Attachment& attachment = graph_.attachments[target.id];
            // A plain target beside layered ones is used as it is.
            const bool is_plain = pass.layer && !attachment.is_layered() && !attachment.has("levels");
            const auto found =
                is_plain ? base_level(target.id) : subresources_.find(target.id, pass.level, pass.layer, action);
            found_all = found_all && found;
            if (!found && action.on && attachment.is_layered()) {
                // The error has been reported. It may have meant any layer, so none is said to lack a writer.
                const std::vector<Id<Subresource>>& layers = subresources_.layers_of(target.id, 0);
                action.writes.insert(action.writes.end(), layers.begin(), layers.end());
            }
            if (!found) return found;
            if (attachment.is_layered()) action.layer = structure_.image(*found).layer;
            targets.emplace_back(*found, target.at);
            return found;
        };
        for (const Ref<Attachment>& target : pass.color) {
            if (const auto found = add(target)) action.colors.push_back(*found);
        }
        if (pass.depth_stencil) action.depth_stencil = add(*pass.depth_stencil);
        const std::set<Id<Subresource>> stored(action.writes.begin(), action.writes.end());
        for (const auto& [target, at] : targets) {
            if (stored.contains(target)) {
                diagnostics_.report(code::written_twice, at,
                                    fmt::format(R"('{}' is both a target of the pass and written through its "images")",
                                                structure_.declaration_of(target).name),
                                    R"(draw to another attachment, or to none with "color": [])");
            }
            action.writes.push_back(target);
            if (found_all && !pass.broken) require_alike(action.first_target(), target, at);
        }
    }

    void require_alike(Id<Subresource> first, Id<Subresource> other, const Location& at) {
        const auto name = [&](Id<Subresource> id) { return graph_.attachments[structure_.image(id).attachment].name; };
        const ImageLayout& a = structure_.image(first).layout;
        const ImageLayout& b = structure_.image(other).layout;
        if (a.size != b.size) {
            diagnostics_.report(
                code::targets_differ, at,
                fmt::format("a pass's targets must have one size, but '{}' is {}x{} and '{}' is {}x{}", name(first),
                            a.size.width, a.size.height, name(other), b.size.width, b.size.height),
                "give them the same \"scale\" or \"size\"");
        }
        if (a.samples != b.samples) {
            diagnostics_.report(
                code::targets_differ, at,
                fmt::format("a pass's targets must have one sample count, but '{}' has {} and '{}' has {}", name(first),
                            a.samples, name(other), b.samples),
                "give them the same \"samples\"");
        }
    }

    Structure& structure_;
    const Graph& graph_;
    SubresourceTable& subresources_;
    Diagnostics& diagnostics_;
};

}  // namespace

void describe_pass(PassAction& action, Structure& structure, SubresourceTable& subresources, Resources& resources,
                   Diagnostics& diagnostics) {
    Diagnostics withheld;  // A broken pass's shaders may fail only because it is broken.
    std::vector<Define> defines;
    if (const auto alpha = structure.library_cut_out())
        defines.push_back({"CUT_OUT", alpha == Alpha::emissive ? "1.0" : "0.0"});
    action.program = compile_program(action.pass, structure.scope.chooser(), resources,
                                     action.pass.broken ? withheld : diagnostics, std::move(defines));
    AccessFinder(structure, subresources, diagnostics).describe(action);
}

}  // namespace weft
