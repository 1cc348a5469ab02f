#include <fmt/core.h>

#include "optimize/passes/passes.h"

namespace weft {
namespace {

/// Tells whether the kernel's first output is the texel of its first texture that lies under the pixel.
bool passes_through(const Fragment& fragment, const ir::ChannelRanges& source, Format format) {
    const ir::Code& code = fragment.kernel().code;
    for (int i = 0; i < channel_count(format); ++i) {
        const ir::Node& node = code[fragment.kernel().results.colors[0].at(i)];
        const bool is_read = node.op == ir::Op::channel && node.index == static_cast<std::uint32_t>(i);
        if (!is_read && !(node.range.is_point() && node.range == source.at(i))) return false;
    }
    return fragment.reads()[0].own_pixel;
}

std::optional<Id<Version>> copied_by(const Workspace& workspace, const Step& step) {
    const auto* render = std::get_if<Render>(&step.work);
    if (!render || targets_of(*render).size() != 1) return std::nullopt;
    const Target& target = *targets_of(*render)[0];
    const ImageLayout& layout = workspace.layout_of(target.result);
    if (render->calls.empty()) {
        const bool keeps = target.over && !target.clear && !target.clear_stencil;
        return keeps && workspace.layout_of(*target.over) == layout ? target.over : std::nullopt;
    }

    const Fragment* fragment = workspace.per_pixel_fragment(step);
    if (!fragment || render->colors.empty() || render->calls[0].samplers.size() != 1) return std::nullopt;
    const Id<Version> source = render->calls[0].samplers[0].version;
    const bool copies = fragment->obstacle.empty() && workspace.layout_of(source) == layout &&
                        overwrites(*render, layout) &&
                        passes_through(*fragment, workspace.ranges[source], layout.format);
    return copies ? std::optional(source) : std::nullopt;
}

/// Gives each set of equal versions one id.
class Renamer {
public:
    explicit Renamer(const Workspace& workspace)
        : workspace_(workspace), is_root_(workspace.plan.versions.size()), drawn_over_(is_root_) {
        for (const Id<Version> version : workspace.plan.versions.ids()) same_as_.add(version);
        for (const Id<Version> root : roots_of(workspace.plan)) is_root_[root] = true;
        for (const Step& step : workspace.plan.steps) {
            for (const Target* target : targets_of(step)) {
                if (target->over) drawn_over_[*target->over] = true;
            }
        }
    }

    /// A root keeps its id, and a texture of the graph is never drawn to.
    bool merge(Id<Version> copy, Id<Version> source) {
        source = find(source);
        if (!workspace_.is_written(source) && (is_root_[copy] || drawn_over_[copy])) return false;
        if (is_root_[copy] && is_root_[source]) return false;
        same_as_[is_root_[copy] ? source : copy] = is_root_[copy] ? copy : source;
        return true;
    }

    void rename(Step& step) const {
        const auto update = [&](Id<Version>& version) { version = find(version); };
        if (auto* resolve = std::get_if<Resolve>(&step.work)) {
            update(resolve->source);
            return update(resolve->result);
        }
        for (Target* target : targets_of(step)) {
            update(target->result);
            if (target->over) update(*target->over);
        }
        if (auto* gather = std::get_if<Gather>(&step.work)) {
            for (Gather::Piece& piece : gather->pieces) {
                if (piece.source) update(*piece.source);
            }
        }
        for (ProgramCall* call : calls_of(step)) {
            for (SamplerBinding& sampler : call->samplers) update(sampler.version);
            for (StorageBinding& image : call->images) update(image.version);
        }
    }

private:
    Id<Version> find(Id<Version> version) const {
        while (same_as_[version] != version) version = same_as_[version];
        return version;
    }

    const Workspace& workspace_;
    IdVector<Id<Version>, Version> same_as_;
    IdVector<bool, Version> is_root_;
    IdVector<bool, Version> drawn_over_;
};

}  // namespace

void remove_copies(Workspace& workspace) {
    Renamer renamer(workspace);
    std::vector<Step> kept;
    for (Step& step : workspace.plan.steps) {
        const auto source = copied_by(workspace, step);
        if (source && renamer.merge(written_by(step)[0], *source)) {
            workspace.note("copy", true, step, fmt::format("it only copies {}", workspace.name_of(*source)));
        } else {
            kept.push_back(std::move(step));
        }
    }
    for (Step& step : kept) renamer.rename(step);
    workspace.plan.steps = std::move(kept);
}

}  // namespace weft
