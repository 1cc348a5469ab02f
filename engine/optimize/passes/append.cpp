// A shader that must keep its text cannot be fused, since fusing writes kernels. But the step after it, its *tail*,
// can still be appended to that text. The author's `main` becomes a function and its output a variable, which the
// tail's kernel then rounds as the attachment would have:
//
//     void main() { weft_shade(); weft_shaded = color; weft_finish(); }
//
// The head keeps its bits, so it needs nothing from the error budget. If the next frame inherits the head's result, as
// it does a trail or a simulation that the tail shows, that becomes one more target.
#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "optimize/kernel/footprint.h"
#include "optimize/passes/author_text.h"
#include "optimize/passes/fusable.h"
#include "optimize/passes/passes.h"
#include "optimize/passes/rewrite_errors.h"
#include "optimize/tile/stage.h"
#include "shader/spirv/to_spirv.h"

namespace weft {
namespace {

/// The head is compiled again whenever its tail is edited, so a pass must be at least this share of the head's work.
constexpr double least_share_of_head = 0.05;

/// How a driver regroups arithmetic depends on how many uses each value has. So each channel of the colour gets exactly
/// one, as an output has: it is mixed with a uniform that is 0. That goes for the channels that the tail ignores too.
constexpr std::string_view joined_shaders = R"(#version {version} core{directives}
uniform uvec4 weft_zero;
vec4 {shaded};{tail}
{head}

void main() {{
    weft_shade();
    uvec4 weft_bits = floatBitsToUint({output}) ^ weft_zero;
    {shaded} = uintBitsToFloat(weft_bits ^ ((weft_bits.x | weft_bits.y | weft_bits.z | weft_bits.w) & weft_zero.x));
    weft_finish();
}}
)";

class Appender {
public:
    explicit Appender(Workspace& workspace) : workspace_(workspace), steps_(workspace.plan.steps), flow_(workspace) {
        for_each_call(workspace.plan,
                      [&](const Step&, const Render&, const DrawCall& call) { ++uses_[call.program.back().get()]; });
    }

    void run() {
        std::vector<Step> kept;
        for (Step& step : steps_) {
            if (!append_tail_to(step)) kept.push_back(std::move(step));
        }
        steps_ = std::move(kept);
    }

private:
    bool can_be_head(const Step& step) const {
        if (cannot_imitate(workspace_, step)) return false;
        // A GPU may gain far more by running both as compute shaders. A timing decides that, so it must not also decide
        // whether they are joined, which can change how the tail rounds.
        if (workspace_.cost.prices().hides_latency && may_leave_raster(workspace_, step)) return false;
        const auto& render = std::get<Render>(step.work);
        const Fragment& fragment = *render.calls[0].fragment;
        const Shader& shader = *render.calls[0].program.back();
        if (fragment.is_installed || leaves_channel_unset(fragment) || render.colors.size() != 1) return false;
        if (shader.outputs.size() != 1 || shader.outputs[0].type != GlslType{ScalarType::float32, 4}) return false;
        const ImageLayout& layout = workspace_.layout_of(render.colors[0].result);
        return overwrites(render, layout) && workspace_.driver.store_rule(layout.format);
    }

    /// Tells whether a tail could write the head's result too. Its blend, mask, tests and `discard` would apply to
    /// both.
    bool can_also_write(const Step& tail, Id<Version> result) const {
        if (cannot_imitate(workspace_, tail)) return false;
        const auto& render = std::get<Render>(tail.work);
        return render.colors.size() == 1 && overwrites(render, workspace_.layout_of(render.colors[0].result)) &&
               overwrites(render, workspace_.layout_of(result));
    }

    bool is_worth_it(const Render& head) const {
        const CostModel& cost = workspace_.cost;
        const DrawCall& call = head.calls[0];
        const double pixels = workspace_.pixels_of(head);
        const double saving = cost.prices().store + cost.prices().nearest_read;
        const double work = cost.work(call.fragment->kernel(), call.samplers);
        // A shader that several steps share must then be compiled once more.
        const double seconds_to_compile = uses_.at(call.program.back().get()) > 1 ? cost.seconds_to_compile(work) : 0;
        return saving >= least_share_of_head * work && cost.seconds_saved(saving, pixels) > seconds_to_compile;
    }

    /// Puts both steps in the place of the tail, if it can.
    bool append_tail_to(const Step& head) {
        const auto* render = std::get_if<Render>(&head.work);
        if (!render || render->colors.empty()) return false;
        const Id<Version> result = render->colors[0].result;
        const std::set<std::size_t>& readers = flow_.readers_of(result);
        if (readers.size() != 1 || flow_.cannot_hand_to_readers(result)) return false;
        Step& tail = steps_[*readers.begin()];
        const bool is_kept = flow_.is_kept(result);
        if (is_kept && !(flow_.is_remembered(result) && can_also_write(tail, result))) return false;
        if (draws_over(tail, result) || !can_be_head(head) || !is_worth_it(*render)) return false;

        Step joined = splice(workspace_, {.steps = {&tail}, .head = &head, .stores_head = is_kept});
        auto& joined_render = std::get<Render>(joined.work);
        std::optional<DrawCall> call = join(render->calls[0], joined_render.calls[0]);
        if (!call) return false;
        joined_render.calls[0] = *std::move(call);
        joined_render.full_screen = render->full_screen;
        joined.passes.insert(joined.passes.begin(), head.passes.begin(), head.passes.end());
        std::erase_if(workspace_.plan.decisions, [&](const Decision& decision) {
            return decision.optimisation == "fuse" && !decision.applied && decision.passes == head.passes;
        });
        workspace_.note("append", true, joined, "the first keeps its text, and the rest read it only at their pixel");
        tail = std::move(joined);
        return true;
    }

    std::optional<DrawCall> join(DrawCall head, const DrawCall& tail) const {
        const Shader& first = *head.program.back();
        const Shader& second = *tail.program.back();
        // One more use of a varying could change which arithmetic the driver moves to the vertex shader.
        const bool has_varying = has_op(tail.fragment->kernel().code, tail.fragment->live_nodes(), ir::Op::texcoord);
        if (has_varying || second.version > first.version ||
            std::ssize(head.samplers) + std::ssize(tail.samplers) > workspace_.driver.samplers())
            return std::nullopt;
        const EmbeddedText head_text = embed(first, "out", {{"main", "weft_shade"}});
        // The tail comes first, where nothing that the author declares can hide one of GLSL's functions from it.
        const std::string glsl = fmt::format(
            joined_shaders, fmt::arg("version", first.version), fmt::arg("directives", head_text.directives),
            fmt::arg("shaded", shaded_name), fmt::arg("tail", embed(second, "", {{"main", "weft_finish"}}).code),
            fmt::arg("head", head_text.code), fmt::arg("output", first.outputs[0].driver_name));
        // The author's output may have a qualifier that no plain variable can, or a name that the tail has too.
        if (glsl::to_spirv(Stage::fragment, glsl).spirv.empty()) return std::nullopt;

        const auto shader = std::make_shared<Shader>(first);
        shader->glsl = MappedText::generated(glsl, {});
        shader->spirv.clear();
        shader->outputs = second.outputs;
        shader->discards = second.discards;
        head.program.back() = shader;
        head.samplers.insert(head.samplers.end(), tail.samplers.begin(), tail.samplers.end());
        head.uniforms.insert(head.uniforms.end(), tail.uniforms.begin(), tail.uniforms.end());
        head.uniforms.push_back({"weft_zero", {ScalarType::uint32, 4}, false, Scalars(4)});
        head.fragment.reset();
        return head;
    }

    Workspace& workspace_;
    std::vector<Step>& steps_;
    const DataFlow flow_;
    std::map<const Shader*, int> uses_;
};

}  // namespace

void append_tails(Workspace& workspace) {
    // Whoever skips fusing wants to see the passes apart.
    if (std::ranges::count(workspace.options.skipped, "fuse") == 0) Appender(workspace).run();
}

}  // namespace weft
