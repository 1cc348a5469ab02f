#include "graph/evaluate/accesses.h"

#include <algorithm>

#include <fmt/core.h>

#include "graph/codes.h"
#include "graph/evaluate/fit.h"

namespace weft {
namespace {

bool declares_sampler(const Program& program, std::string_view name) {
    return std::ranges::any_of(
        program, [&](const auto& shader) { return std::ranges::count(shader->samplers, name, &Sampler::name) > 0; });
}

class AccessFinder {
public:
    AccessFinder(Structure& structure, SurfaceTable& surfaces, Diagnostics& diagnostics)
        : structure_(structure), graph_(*structure.graph), surfaces_(surfaces), diagnostics_(diagnostics) {}

    void describe(Action& action) {
        describe_inputs(action);
        if (action.pass->computes()) describe_images(action);
        describe_buffers(action);
        require_fitting_inputs(action, structure_, diagnostics_);
        if (!action.pass->computes()) describe_targets(action);
    }

private:
    void add_read(Action& action, const Ref<Buffer>& buffer) {
        if (const auto& stored = structure_.buffers[buffer.id])
            action.reads.push_back({nullptr, stored->surface, buffer.at});
    }

    /// `variable` is null if the shader lacks it.
    void add_store(Action& action, Id<Surface> target, const ShaderVariable* variable, const Location& at) {
        if (action.on && variable && std::ranges::count(action.writes, target) > 0) {
            diagnostics_.report(code::written_twice, at,
                                fmt::format("'{}' is written under two names", structure_.declaration_of(target).name),
                                "declare one 'readonly': it then sees the contents from before the pass");
        }
        action.writes.push_back(target);
    }

    /// An entry that the shader lacks counts as a write that is switched off, which leaves its target as it was.
    void describe_images(Action& action) {
        for (const auto& entry : action.pass->images) {
            const Input& input = entry.value;
            const ImageUniform* image = action.program ? find_image(*action.program, entry.name) : nullptr;
            if (image && !image->writes) {
                surfaces_.add_read(action, input);
            } else if (const auto* attachment = std::get_if<Id<Attachment>>(&input.from)) {
                if (const auto found = surfaces_.find(*attachment, input.level, action))
                    add_store(action, *found, image, entry.at);
            }
        }
    }

    void describe_buffers(Action& action) {
        const Pass& pass = *action.pass;
        for (const auto& entry : pass.storage) {
            StoredBuffer& stored = structure_.buffers[entry.value.id].value();
            const StorageBlock* block = action.program ? find_block(*action.program, entry.name) : nullptr;
            if (block && !stored.layout) stored.layout = block->layout;
            if (block && !block->writes) {
                add_read(action, entry.value);
            } else if (pass.computes()) {
                add_store(action, stored.surface, block, entry.at);
            }
        }
        if (!pass.draws) return;
        for (const Ref<Draw>& draw : *pass.draws) {
            if (const auto* buffer = std::get_if<Ref<Buffer>>(&graph_.draws[draw.id].instances))
                add_read(action, *buffer);
        }
    }

    void describe_inputs(Action& action) {
        const auto add_reads = [&](const Bindings& bindings, bool shared) {
            for (const auto& input : bindings.inputs) {
                // An object may have inputs for the shaders of other passes, such as the shadow map that this draws.
                if (!shared || (action.program && declares_sampler(*action.program, input.name)))
                    surfaces_.add_read(action, input.value);
            }
        };
        add_reads(*action.pass, false);
        if (!action.pass->draws) return;
        for (const Ref<Draw>& ref : *action.pass->draws) {
            const Draw& draw = graph_.draws[ref.id];
            add_reads(draw, !draw.name.empty());
            for (const auto& material : draw.materials) add_reads(material.value, !draw.name.empty());
        }
    }

    void describe_targets(Action& action) {
        const Pass& pass = *action.pass;
        std::vector<Ref<Attachment>> targets = pass.color;
        if (pass.depth_stencil) targets.push_back(*pass.depth_stencil);
        for (const Ref<Attachment>& target : targets) {
            if (const auto found = surfaces_.find(target.id, pass.level, action)) action.writes.push_back(*found);
        }
        if (action.writes.size() != targets.size() || pass.broken) return;
        for (std::size_t i = 1; i < targets.size(); ++i)
            require_alike(action.writes.front(), action.writes[i], targets[i].at);
    }

    void require_alike(Id<Surface> first, Id<Surface> other, const Location& at) {
        const auto name = [&](Id<Surface> id) { return graph_.attachments[structure_.surfaces[id].attachment].name; };
        const ImageLayout& a = structure_.surfaces[first].layout;
        const ImageLayout& b = structure_.surfaces[other].layout;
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
    SurfaceTable& surfaces_;
    Diagnostics& diagnostics_;
};

}  // namespace

void describe_pass(Action& action, Structure& structure, SurfaceTable& surfaces, Resources& resources,
                   Diagnostics& diagnostics) {
    Diagnostics withheld;  // A broken pass's shaders may fail only because it is broken.
    std::vector<Define> defines;
    if (const auto alpha = structure.library_cut_out())
        defines.push_back({"CUT_OUT", alpha == Alpha::emissive ? "1.0" : "0.0"});
    action.program = compile_program(*action.pass, structure.scope.chooser(), resources,
                                     action.pass->broken ? withheld : diagnostics, std::move(defines));
    AccessFinder(structure, surfaces, diagnostics).describe(action);
}

}  // namespace weft
