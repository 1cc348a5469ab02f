#include <algorithm>
#include <set>

#include "optimize/passes/install.h"
#include "optimize/passes/passes.h"
#include "optimize/tile/liberties.h"
#include "optimize/tile/stage.h"

namespace weft {
namespace {

/// The prices are rough, so a kernel must save this share of its step's work to be counted on to be faster.
constexpr double least_share_saved = 0.1;
constexpr int most_templates_of_shader = 12;
/// A plan may have this many programs only so that more numbers are literals.
constexpr std::size_t most_extra_programs = 12;

/// A Candidate is a call that could run GLSL from its kernel.
struct Candidate {
    const Step* step;
    Render* render;
    DrawCall* call;
    ir::KernelText text;
};
using Candidates = std::vector<Candidate>;

struct TemplateCount {
    int found = 0;
    int compiled = 0;
};

class Specialiser {
public:
    explicit Specialiser(Workspace& workspace) : workspace_(workspace), cost_(workspace.cost) {}

    void run() {
        for_each_call(workspace_.plan,
                      [&](const Step& step, Render& render, DrawCall& call) { collect(step, render, call); });
        for (const auto& [shader, candidates] : templates_) {
            if (is_worth_compiling(candidates)) {
                give_programs(shader, candidates);
            } else {
                workspace_.note("specialise", false, *candidates[0].step,
                                "it runs as written: one more program would take longer to compile than it saves");
            }
        }
    }

private:
    void collect(const Step& step, Render& render, DrawCall& call) {
        const Fragment* fragment = call.fragment.get();
        if (!fragment || fragment->rewrite == Rewrite::none) return;
        if (!fragment->is_installed && !is_real_gain(call) && !needs_kernel_for_tiles(step)) return;
        ir::KernelText text = write_glsl(fragment->kernel());
        Candidates& candidates = templates_[template_of(call, text)];
        if (candidates.empty()) ++templates_of_shader_[fragment->original.get()].found;
        text.body.clear();
        candidates.push_back({&step, &render, &call, std::move(text)});
    }

    bool is_real_gain(const DrawCall& call) const {
        const Fragment& fragment = *call.fragment;
        double saving = fragment.saving;
        // The step that makes an image can go too, once nothing reads it.
        for (std::size_t i = 0; i < fragment.reads().size(); ++i) {
            if (!fragment.reads()[i].any && workspace_.is_written(call.samplers[i].version))
                saving += cost_.prices().store;
        }
        return saving >=
               least_share_saved * (saving + cost_.work(fragment.kernel(), call.samplers) + cost_.prices().store);
    }

    /// A tile that only a long job gets must give the bits that are drawn in the others, so those must run the kernel.
    bool needs_kernel_for_tiles(const Step& step) const {
        if (!may_leave_raster(workspace_, step) || cost_.prices().hides_latency) return false;
        const Fragment& fragment = *workspace_.per_pixel_fragment(step);
        return !fragment.is_as_drawn() && (enlarges_bytes(workspace_, step) ||
                                           needs_no_rasteriser(fragment.kernel(), find_footprint(fragment.kernel())));
    }

    /// A shader's only template is compiled in its place. If it has several, each must earn its keep.
    bool is_worth_compiling(const Candidates& candidates) {
        double saved = 0;
        for (const Candidate& candidate : candidates) {
            const Fragment& fragment = *candidate.call->fragment;
            if (fragment.is_installed) return true;
            saved += cost_.seconds_saved(fragment.saving, workspace_.pixels_of(*candidate.render));
        }
        auto& [found, compiled] = templates_of_shader_[candidates[0].call->fragment->original.get()];
        return found == 1 || (saved > seconds_for_program(candidates[0]) && ++compiled <= most_templates_of_shader);
    }

    double seconds_for_program(const Candidate& candidate) const {
        return cost_.prices().compile_program +
               cost_.seconds_to_compile(cost_.work(candidate.call->fragment->kernel()));
    }

    /// Gives the literals that all the candidates agree on, unless it is better that each have its own.
    std::optional<Literals> shared_literals(const Candidates& candidates) {
        std::set<Literals> variants;
        double pixels = 0;
        for (const Candidate& candidate : candidates) {
            variants.insert(all_literals(candidate.text));
            pixels += workspace_.pixels_of(*candidate.render);
        }
        Literals shared = *variants.begin();
        double differing = 0;
        for (std::size_t i = 0; i < shared.size(); ++i) {
            if (std::ranges::all_of(variants, [&](const Literals& other) { return other[i] == shared[i]; })) continue;
            shared[i].reset();
            ++differing;
        }
        const bool apart_pays = extra_programs_ + variants.size() - 1 <= most_extra_programs &&
                                cost_.seconds_saved(differing * cost_.prices().uniform_load, pixels) >
                                    static_cast<double>(variants.size() - 1) * seconds_for_program(candidates[0]);
        const auto uniforms = static_cast<std::size_t>(std::ranges::count(shared, std::optional<double>()));
        if (!apart_pays && uniforms <= most_uniforms) return shared;
        extra_programs_ += variants.size() - 1;
        return std::nullopt;
    }

    void give_programs(const ShaderTemplate& shader, const Candidates& candidates) {
        const std::optional<Literals> shared = shared_literals(candidates);
        std::map<Literals, std::shared_ptr<const Shader>> programs;
        for (const auto& [step, render, call, text] : candidates) {
            const Literals literals = shared ? *shared : all_literals(text);
            std::shared_ptr<const Shader>& program = programs[literals];
            if (!program) program = assemble(shader, literals);
            if (!call->fragment->is_installed && call == &render->calls.front()) {
                workspace_.note("specialise", true, *step, call->fragment->source_of_saving);
            }
            install(*render, *call, text, literals, program);
        }
    }

    Workspace& workspace_;
    const CostModel& cost_;
    std::map<ShaderTemplate, Candidates> templates_;
    std::map<const Shader*, TemplateCount> templates_of_shader_;
    std::size_t extra_programs_ = 0;
};

}  // namespace

void specialise(Workspace& workspace) { Specialiser(workspace).run(); }

}  // namespace weft
