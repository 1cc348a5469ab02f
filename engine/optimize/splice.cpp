#include "optimize/splice.h"

#include "optimize/blend.h"

namespace weft {
namespace {

using ir::Color;
using ir::Op;

class Splicer {
public:
    Splicer(Workspace& workspace, const Gains& gains)
        : workspace_(workspace), gains_(gains), code_(fused_.kernel.code), storage_(code_, workspace.options.driver) {}

    Step run(const FusedStep& fused) {
        Step step{.work = fused.steps.back()->work};
        auto& render = std::get<Render>(step.work);
        for (const Step* member : fused.steps) {
            step.passes.insert(step.passes.end(), member->passes.begin(), member->passes.end());
            add(std::get<Render>(member->work), member == fused.steps.back(), fused.replaces_targets);
        }
        if (fused.replaces_targets) {
            for (Target& target : render.colors) target = {.result = target.result};
            render.state.blend = {};
            render.state.blend_constant = {};
            render.state.color_mask = all_channels;
        }
        render.calls[0].samplers = std::move(samplers_);
        workspace_.attach(render, render.calls[0], std::move(fused_));
        return step;
    }

private:
    void add(const Render& render, bool is_last, bool replaces_targets) {
        const DrawCall& call = render.calls[0];
        const Fragment& fragment = *workspace_.fragment_of(call);
        if (!fused_.written || fragment.written->version > fused_.written->version) fused_.written = fragment.written;
        ir::Results results = copy_into(code_, fragment.kernel, [&](const ir::Node& node) -> std::optional<ir::Ref> {
            if (node.op != Op::texture && node.op != Op::channel) return std::nullopt;
            const std::uint32_t index = node.op == Op::texture ? node.index : texture_of(fragment.kernel.code, node);
            const SamplerBinding& sampler = call.samplers[index];
            if (!fragment.reads[index].own_pixel || fragment.reads[index].differentiated) {
                return node.op == Op::texture ? std::optional(bind(sampler.version, sampler.sampling)) : std::nullopt;
            }
            return node.op == Op::texture ? code_.undefined(node.type) : under_pixel(sampler.version).at(node.index);
        });
        if (!is_last || replaces_targets) {
            for (std::size_t i = 0; i < render.colors.size(); ++i) {
                results.colors[i] = left_in(render.colors[i], render, results.colors[i], results.discarded);
            }
            results.discarded = code_.boolean(false);
        }
        for (std::size_t i = 0; i < render.colors.size() && !is_last; ++i) {
            const Id<Version> result = render.colors[i].result;
            colors_[result] = storage_.store(results.colors[i], workspace_.layout_of(result).format, gains_[result]);
        }
        fused_.kernel.results = std::move(results);
    }

    /// What a target holds after a step, but for its format's rounding.
    Color left_in(const Target& target, const Render& render, const Color& shaded, ir::Ref discarded) {
        const ImageLayout& layout = workspace_.layout_of(target.result);
        if (overwrites(render, layout)) return shaded;
        const Color before = target.over ? under_pixel(*target.over) : cleared(target, layout.format);
        Color after = blend(storage_, render.state, layout.format, shaded, before);
        for (std::size_t i = 0; i < after.size(); ++i) {
            after.at(i) =
                render.state.color_mask.at(i) ? code_.select(discarded, before.at(i), after.at(i)) : before.at(i);
        }
        return after;
    }

    Color cleared(const Target& target, Format format) {
        const auto clear = target.clear.value_or(std::array<Scalar, 4>{});
        Color color;
        for (std::size_t i = 0; i < color.size(); ++i) color.at(i) = code_.uniform(clear.at(i), ScalarType::float32);
        // llvmpipe converts a clear colour by other code than a shader's, which rounds to 10 bits as others do.
        DriverTraits clearing = workspace_.options.driver;
        if (clearing.arithmetic == Arithmetic::llvmpipe) clearing.arithmetic = Arithmetic::unknown;
        return Storage(code_, clearing).store(color, format, gains_[target.result]);
    }

    /// However the passes spelt it, each version is read there once.
    const Color& under_pixel(Id<Version> version) {
        const auto [entry, is_new] = colors_.try_emplace(version);
        if (!is_new) return entry->second;
        const auto along = [&](std::uint32_t axis) {
            return code_.leaf(Op::texcoord, ScalarType::float32, axis, ir::Range::between(0, 1));
        };
        const ir::Ref read = code_.make(Op::sample, {bind(version, {Filter::nearest}), along(0), along(1)});
        for (std::uint32_t i = 0; i < entry->second.size(); ++i) {
            entry->second.at(i) = code_.channel(read, i, workspace_.ranges[version].at(i));
            storage_.note_exact(entry->second.at(i), workspace_.layout_of(version).format, i);
        }
        return entry->second;
    }

    ir::Ref bind(Id<Version> version, const Sampling& sampling) {
        const auto is_same = [&](const SamplerBinding& other) {
            return other.version == version && other.sampling == sampling;
        };
        const std::size_t index = std::ranges::find_if(samplers_, is_same) - samplers_.begin();
        if (index == samplers_.size()) samplers_.push_back({"", version, sampling});
        return code_.leaf(Op::texture, ScalarType::float32, index, {});
    }

    Workspace& workspace_;
    const Gains& gains_;
    Fragment fused_{.form = Form::generated, .plain_triangle = true};
    ir::Code& code_;
    Storage storage_;
    std::vector<SamplerBinding> samplers_;
    std::map<Id<Version>, Color> colors_;
};

}  // namespace

Step splice(Workspace& workspace, const Gains& gains, const FusedStep& fused) {
    return Splicer(workspace, gains).run(fused);
}

}  // namespace weft
