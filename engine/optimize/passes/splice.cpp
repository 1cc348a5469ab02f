#include <algorithm>

#include <fmt/core.h>

#include "base/limits.h"
#include "optimize/driver/storage.h"
#include "optimize/passes/fusable.h"
#include "optimize/passes/install.h"

namespace weft {
namespace {

using ir::Color;
using ir::Op;

class Splicer {
public:
    explicit Splicer(const Workspace& workspace) : workspace_(workspace), code_(kernel_.code), storage_(code_) {}

    Step run(const FusedStep& fused) {
        Step step{.work = fused.steps.back()->work};
        auto& render = std::get<Render>(step.work);
        if (fused.head) add_head(std::get<Render>(fused.head->work));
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
        if (fused.stores_head) {
            render.colors.push_back({.result = std::get<Render>(fused.head->work).colors[0].result});
            kernel_.results.colors.push_back(shaded_.value());
        }
        kernel_.raster = workspace_.raster_of(render);
        DrawCall& call = render.calls[0];
        call.samplers = std::move(samplers_);
        call.fragment = std::make_shared<Fragment>(std::move(kernel_));
        call.fragment->original = latest_;
        call.fragment->plain_triangle = true;
        const Fragment& last = *std::get<Render>(fused.steps.back()->work).calls[0].fragment;
        call.fragment->rewrite = last.rewrite;
        call.fragment->may_imitate_store = last.may_imitate_store;
        call.fragment->needs_exact_subnormals = last.needs_exact_subnormals;

        const ir::KernelText text = write_glsl(call.fragment->kernel());
        const Literals literals = all_literals(text);
        install(render, call, text, literals, assemble(template_of(call, text), literals));
        return step;
    }

private:
    void add_head(const Render& render) {
        const ir::Kernel& kernel = render.calls[0].fragment->kernel();
        Color& shaded = shaded_.emplace();
        for (std::uint32_t i = 0; i < shaded.size(); ++i) {
            kernel_.inputs.push_back({fmt::format("{}.{}", shaded_name, "xyzw"[i])});
            shaded.at(i) =
                code_.leaf(Op::input, ScalarType::float32, i, kernel.code[kernel.results.colors[0].at(i)].range);
        }
        const Id<Version> result = render.colors[0].result;
        colors_[result] =
            storage_.store(shaded, store_target(result, render.calls[0].fragment->needs_exact_subnormals));
    }

    void add(const Render& render, bool is_last, bool replaces_targets) {
        const DrawCall& call = render.calls[0];
        const Fragment& fragment = *call.fragment;
        if (!latest_ || fragment.original->version > latest_->version) latest_ = fragment.original;
        std::map<ir::Ref, std::uint32_t> times_read;
        ir::Results results = copy_into(
            code_, fragment.kernel(), [&](ir::Code&, const ir::Node& node, const ir::Refs&) -> std::optional<ir::Ref> {
                if (node.op == Op::parameter && node.pace == Pace::constant && node.type == ScalarType::float32)
                    return with_known_range(node);
                if (node.op != Op::texture && node.op != Op::channel) return std::nullopt;
                const std::uint32_t index =
                    node.op == Op::texture ? node.index : texture_of(fragment.kernel().code, node);
                const SamplerBinding& sampler = call.samplers[index];
                if (!fragment.reads()[index].own_pixel || fragment.reads()[index].differentiated) {
                    if (node.op != Op::texture) return std::nullopt;
                    return code_.leaf(Op::texture, node.type, bind(sampler.version, sampler.sampling), {});
                }
                if (node.op == Op::texture) return code_.undefined(node.type);
                return as_read(under_pixel(sampler.version).at(node.index), fragment.rewrite, times_read);
            });
        if (!is_last || replaces_targets) {
            for (std::size_t i = 0; i < render.colors.size(); ++i) {
                results.colors[i] = left_in(render.colors[i], render, results.colors[i], results.discarded);
            }
            results.discarded = code_.boolean(false);
        }
        for (std::size_t i = 0; i < render.colors.size() && !is_last; ++i) {
            const Id<Version> result = render.colors[i].result;
            colors_[result] = storage_.store(results.colors[i], store_target(result, fragment.needs_exact_subnormals));
        }
        kernel_.results = std::move(results);
    }

    /// A verbatim kernel's uniform stays a uniform, but its value can still show that a store cannot overflow.
    ir::Ref with_known_range(ir::Node parameter) {
        const double value = ir::narrow(parameter.value, parameter.type);
        if (std::isfinite(value)) parameter.range = ir::Range::exactly(value);
        return code_.add(std::move(parameter));
    }

    /// The driver could not see into the attachment, so it must not take what was stored there for a literal.
    /// Nor may it see that a verbatim reader's input is finite, and drop a NaN, or that two channels are equal, as
    /// those of a grey are, and merge its work on them.
    ir::Ref as_read(ir::Ref stored, Rewrite reader, std::map<ir::Ref, std::uint32_t>& times_read) {
        if (code_[stored].op != Op::constant) {
            if (reader != Rewrite::verbatim) return stored;
            const std::uint32_t earlier = times_read[stored]++;
            return earlier == 0 ? code_.opaque(stored) : code_.alias(stored, earlier);
        }
        const double value = code_[stored].value;
        return reader == Rewrite::verbatim ? code_.parameter({value}, ScalarType::float32, ++hidden_constants_)
                                           : code_.uniform({value}, ScalarType::float32);
    }

    /// Where no rule matches the driver, the error budget has paid for the difference.
    StoreTarget store_target(Id<Version> version, bool exact_subnormals = true) const {
        const Format format = workspace_.layout_of(version).format;
        return {format, workspace_.driver.store_rule(format).value_or(StoreRule::nearest), exact_subnormals};
    }

    /// Gives what a target holds after a step, but for its format's rounding.
    Color left_in(const Target& target, const Render& render, const Color& shaded, ir::Ref discarded) {
        const ImageLayout& layout = workspace_.layout_of(target.result);
        if (overwrites(render, layout)) return shaded;
        const Color before = target.over ? under_pixel(*target.over) : cleared(target, layout.format);
        Color after = shaded;
        if (const BlendMode& mode = render.state.blend; mode.enabled()) {
            const BlendRule rule = workspace_.driver.blend_rule(layout.format, mode).value_or(BlendRule::floats);
            after = blend(storage_, mode, rule, store_target(target.result),
                          {shaded, before, color_of(render.state.blend_constant)});
        }
        for (std::size_t i = 0; i < after.size(); ++i) {
            after.at(i) =
                render.state.color_mask.at(i) ? code_.select(discarded, before.at(i), after.at(i)) : before.at(i);
        }
        return after;
    }

    Color color_of(const std::array<Scalar, 4>& scalars) {
        Color color;
        std::ranges::transform(scalars, color.begin(),
                               [&](const Scalar& scalar) { return code_.uniform(scalar, ScalarType::float32); });
        return color;
    }

    Color cleared(const Target& target, Format format) {
        std::array<Scalar, 4> clear = target.clear.value_or(std::array<Scalar, 4>{});
        if (fastest_pace(clear) != Pace::constant) return storage_.store(color_of(clear), {format, StoreRule::nearest});
        std::ranges::transform(cleared_color(clear, format, workspace_.driver), clear.begin(),
                               [](float stored) { return Scalar{stored}; });
        const Color color = color_of(clear);
        for (std::size_t i = 0; i < color.size(); ++i) storage_.note_exact(color.at(i), format, i);
        return color;
    }

    /// However the passes spelt it, each version is read there once.
    const Color& under_pixel(Id<Version> version) {
        const auto [entry, is_new] = colors_.try_emplace(version);
        if (!is_new) return entry->second;
        const std::uint32_t texture = bind(version, {Filter::nearest});
        const ir::Ref read = shaded_ ? fetch_under_pixel(texture) : read_under_pixel(code_, texture);
        for (std::uint32_t i = 0; i < entry->second.size(); ++i) {
            entry->second.at(i) = code_.channel(read, i, workspace_.ranges[version].at(i));
            storage_.note_exact(entry->second.at(i), workspace_.layout_of(version).format, i);
        }
        return entry->second;
    }

    /// This leaves `v_texcoord` to the head.
    ir::Ref fetch_under_pixel(std::uint32_t texture) {
        const auto along = [&](std::uint32_t axis) {
            const ir::Range anywhere = ir::Range::between(0, limits::side);
            return code_.make(Op::convert, ScalarType::int32,
                              {code_.leaf(Op::frag_coord, ScalarType::float32, axis, anywhere)});
        };
        return code_.make(Op::fetch, ScalarType::float32,
                          {code_.leaf(Op::texture, ScalarType::float32, texture, {}), along(0), along(1)});
    }

    std::uint32_t bind(Id<Version> version, const Sampling& sampling) {
        const auto is_same = [&](const SamplerBinding& other) {
            return other.version == version && other.sampling == sampling;
        };
        const std::size_t index = std::ranges::find_if(samplers_, is_same) - samplers_.begin();
        if (index == samplers_.size()) {
            samplers_.push_back({"", version, sampling});
            kernel_.textures.push_back(workspace_.layout_of(version));
        }
        return index;
    }

    const Workspace& workspace_;
    ir::Kernel kernel_;
    ir::Code& code_;
    Storage storage_;
    /// This is the members' shader with the latest GLSL version.
    std::shared_ptr<const Shader> latest_;
    std::vector<SamplerBinding> samplers_;
    std::map<Id<Version>, Color> colors_;
    std::uint32_t hidden_constants_ = 0;
    /// This is the head's colour, if there is a head.
    std::optional<Color> shaded_;
};

}  // namespace

Step splice(const Workspace& workspace, const FusedStep& fused) { return Splicer(workspace).run(fused); }

}  // namespace weft
