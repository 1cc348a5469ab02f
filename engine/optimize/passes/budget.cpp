// The promise allows the result an error of 2/255. This hands that allowance back through the plan, last step first.
// Each step pays from it for its own rewriting, divides what is left by its gain, and passes that to its inputs as
// their tolerance (see tolerance.h). A threshold, feedback or a shader that is not understood passes nothing on, and
// the steps before it must then keep every bit.
//
// Say a blur draws `soft`, and the last step shows twice what it reads there. That step's gain is 2, so `soft` gets
// half of what the step leaves. Had it drawn `step(0.5, soft)`, a last bit could flip a pixel, and `soft` would get 0.
//
// A *tolerance* applies to what is stored, and *room* to a shader's output before the store rounds it. To *imitate* is
// to do the blend and the store in shader arithmetic, as a *guest* must: a step that is fused into its readers. A
// call's *benefit* is the work that rewriting it saves. A *format's step* (`step_of`) is the gap between two of its
// values, and has nothing to do with a plan's Step.
#include <algorithm>

#include "base/reversed.h"
#include "optimize/driver/storage.h"
#include "optimize/kernel/error_analysis.h"
#include "optimize/passes/fusable.h"
#include "optimize/passes/passes.h"
#include "optimize/passes/rewrite_errors.h"
#include "optimize/passes/tolerance.h"
#include "optimize/tile/liberties.h"
#include "optimize/tile/stage.h"

namespace weft {
namespace {

/// An error's bound is about this many times its usual size.
constexpr double bound_over_usual = 4;

class Budget {
public:
    explicit Budget(Workspace& workspace)
        : workspace_(workspace),
          flow_(workspace),
          tolerances_(workspace.plan.versions.size(), ir::infinity),
          flatnesses_(tolerances_.size(), most_flatness),
          benefits_(tolerances_.size()) {
        const Plan& plan = workspace.plan;
        for_each_call(workspace.plan, [&](const Step&, const Render& render, const DrawCall& call) {
            for (const Target& target : render.colors) {
                benefits_[target.result] =
                    std::max({benefits_[target.result], benefit_of(render, call), greatest_benefit_before(call),
                              target.over ? benefits_[*target.over] : 0});
            }
        });
        for (const Id<Version> root : roots_of(plan)) limit(root, 0);
        double brightest = 1;
        for (const ir::Range& range : workspace.ranges[plan.result]) {
            if (std::isfinite(range.magnitude()) && !plan.linear) brightest = std::max(brightest, range.magnitude());
        }
        flatnesses_[plan.result] = least_flatness;
        if (std::ranges::count(plan.memories, plan.result, &Memory::after) == 0) {
            tolerances_[plan.result] = tolerance_of_result(format_of(plan.result), plan.linear, brightest);
            // A file with straight alpha gets the colours divided by alpha, which magnifies the errors in both.
            const ir::Range& alpha = workspace.ranges[plan.result][3];
            if (plan.alpha == Alpha::premultiplied && !alpha.within(1, 1))
                tolerances_[plan.result] *= std::clamp(alpha.low, 0.0, 1.0) / 2;
        }
    }

    void spend_on(const Step& step) {
        if (const auto* resolve = std::get_if<Resolve>(&step.work)) {
            return limit(resolve->source,
                         room_before_rounding(tolerances_[resolve->result], format_of(resolve->result)));
        }
        const auto* render = std::get_if<Render>(&step.work);
        if (!render || beyond_kernels(*render)) {
            for (const Id<Version> version : read_by(step)) limit(version, 0);
            return;
        }
        if (Fragment* fragment = workspace_.per_pixel_fragment(step)) pay_for_imitation(step, *fragment);
        Room room;
        for (const Target& target : render->colors) {
            room.push_back(
                {format_of(target.result), flatnesses_[target.result], share_with_what_is_under(*render, target)});
        }
        for (const DrawCall& call : render->calls) spend_on(step, call, room);
    }

private:
    Format format_of(Id<Version> version) const { return workspace_.layout_of(version).format; }
    void limit(Id<Version> version, double tolerance, double flatness = least_flatness) {
        tolerances_[version] = std::min(tolerances_[version], tolerance);
        flatnesses_[version] = std::min(flatnesses_[version], flatness);
    }

    /// Lets a fragment imitate its store if every target's tolerance covers the error, and takes that out of them.
    void pay_for_imitation(const Step& step, Fragment& fragment) {
        if (cannot_imitate(workspace_, step)) return;
        const auto& render = std::get<Render>(step.work);
        const bool is_guest = !flow_.cannot_fuse_into_readers(step);
        std::vector<double> left;
        for (const Target& target : render.colors) {
            const double lost = steps_lost_by_imitating(workspace_, render, target, is_guest);
            // An error is worth paying only if it lets the step be fused, so that a whole pass goes.
            if (lost > 0 && !is_guest && !(target.over && flow_.is_made_per_pixel(*target.over))) return;
            const double step_size = std::max(step_of(format_of(target.result)), 0x1p-22);
            const double tolerance = tolerances_[target.result];
            if (lost > 0 && !(lost <= tolerance / step_size + negligible_share_of_step)) return;
            left.push_back(std::max(tolerance - lost * step_size, 0.0));
        }
        fragment.may_imitate_store = true;
        fragment.needs_exact_subnormals = false;
        for (std::size_t i = 0; i < left.size(); ++i) {
            const Id<Version> result = render.colors[i].result;
            tolerances_[result] = left[i];
            fragment.needs_exact_subnormals |= room_before_rounding(left[i], format_of(result)) == 0;
        }
    }

    /// Sets the tolerance of the version that a target is drawn over, and returns the room for the shaders' output.
    double share_with_what_is_under(const Render& render, const Target& target) {
        const Format format = format_of(target.result);
        const BlendMode& blend = render.state.blend;
        double under = tolerances_[target.result];
        double room = room_before_rounding(under, format);
        if (blend.enabled() && !render.calls.empty()) {
            // A factor multiplies an error by what may be any number, and meshes may cover a pixel many times.
            const bool is_bounded = only_adds(blend) && render.full_screen && info(format).encoding != Encoding::srgb;
            const bool shares = target.over && workspace_.is_written(*target.over);
            under = room = is_bounded ? room_before_rounding(under / (shares ? 2 : 1), format) : 0;
        }
        if (target.over) limit(*target.over, format_of(*target.over) == format ? under : 0);
        return room;
    }

    /// Specialises a call if the room allows. If not, it tries a verbatim kernel, which adds no error.
    void spend_on(const Step& step, const DrawCall& call, Room room) {
        Fragment* fragment = call.fragment.get();
        if (!fragment) {
            for (const SamplerBinding& sampler : call.samplers) limit(sampler.version, 0);
            return;
        }
        const auto& render = std::get<Render>(step.work);
        Specialising outcome = try_specialising(workspace_, render, *fragment, room);
        const std::optional<ir::Liberties> liberties = afford_liberties(step, room, outcome);
        auto& [error, obstacle] = outcome;
        if (!obstacle) obstacle = pay_for_rounding(render, call, error.outputs, room);
        if (!obstacle) fragment->rewrite = Rewrite::specialised;
        if (!obstacle && liberties) take_liberties(*fragment, *liberties);
        pass_to_inputs(call, room);
        if (!obstacle) return;

        const bool may_fuse = workspace_.per_pixel_fragment(step) &&
                              (!flow_.cannot_fuse_into_readers(step) || flow_.could_absorb_a_step(step));
        const bool is_tame = fragment->obstacle.empty() && !leaves_channel_unset(*fragment) && !error.chaotic;
        const auto not_verbatim =
            is_tame && (may_fuse || may_leave_raster(workspace_, step) || fragment->work_skipped > 0)
                ? make_verbatim(workspace_, step, call)
                : obstacle;
        if (&call != &render.calls.front()) return;
        const std::string and_also = not_verbatim && not_verbatim != obstacle ? ", and " + *not_verbatim : "";
        workspace_.note("specialise", false, step,
                        (not_verbatim ? "it runs as written: " : "it keeps its uniforms: ") + *obstacle + and_also);
    }

    /// Gives the liberties that would let a step be tiled, if the room allows them. `outcome` then includes their
    /// error.
    std::optional<ir::Liberties> afford_liberties(const Step& step, const Room& room, Specialising& outcome) const {
        // Weighing bytes changes no bit, so it can wait for the tile. A lone photo then asks the driver nothing.
        if (!outcome.obstacle && enlarges_bytes(workspace_, step)) return std::nullopt;
        std::optional<ir::Liberties> liberties = liberties_for_tiling(workspace_, step);
        if (!liberties) return std::nullopt;
        // Computing `v_texcoord` removes no obstacle, and alone is not worth a kernel's exactness.
        const bool only_computes_texcoord = liberties->weighed_reads.empty();
        if (only_computes_texcoord && outcome.obstacle) return std::nullopt;
        const auto& render = std::get<Render>(step.work);
        Specialising freer = try_specialising(workspace_, render, *render.calls[0].fragment, room, *liberties);
        if (freer.obstacle && !only_computes_texcoord) {
            liberties->bounds_weights_by_range = true;
            freer = try_specialising(workspace_, render, *render.calls[0].fragment, room, *liberties);
        }
        const auto exact_outputs = [](const Specialising& some) {
            return std::ranges::count_if(some.error.outputs, keeps_bits);
        };
        if (freer.obstacle || (only_computes_texcoord && exact_outputs(freer) < exact_outputs(outcome)))
            return std::nullopt;
        outcome = std::move(freer);
        return liberties;
    }

    /// Gives the work that rewriting a call could save in a frame.
    double benefit_of(const Render& render, const DrawCall& call) const {
        if (!call.fragment || !call.fragment->obstacle.empty()) return 0;
        return (call.fragment->saving + workspace_.cost.prices().store) * workspace_.pixels_of(render);
    }

    double greatest_benefit_before(const DrawCall& call) const {
        double greatest = 0;
        for (const SamplerBinding& sampler : call.samplers) greatest = std::max(greatest, benefits_[sampler.version]);
        return greatest;
    }

    /// Takes a call's rounding errors out of the room, or says why it had better not.
    Obstacle pay_for_rounding(const Render& render, const DrawCall& call, const ir::OutputErrors& errors,
                              Room& room) const {
        const double benefit_before = greatest_benefit_before(call);
        Room after = room;
        const auto is_written = [&](const SamplerBinding& sampler) { return workspace_.is_written(sampler.version); };
        if (std::ranges::none_of(call.samplers, is_written)) return std::nullopt;
        for (std::size_t i = 0; i < room.size(); ++i) {
            if (keeps_bits(errors[i])) continue;
            const Format format = room[i].format;
            const Encoding encoding = info(format).encoding;
            const double error = room[i].taken_by(errors[i]);
            const double negligible = negligible_share_of_step * step_of(format);
            // Away from ties, a tiny error changes a few stray pixels, and is charged as its average over all of them.
            // On ties it changes many, so it is charged enough to cost the inputs a whole step.
            if (encoding == Encoding::floating) {
                after[i].left -= error;
            } else if (encoding == Encoding::unorm && error < bound_over_usual * negligible &&
                       !lands_on_ties(call.fragment->kernel(), i, 1 / step_of(format))) {
                after[i].left -= error / bound_over_usual;
            } else if (benefit_before > 4 * benefit_of(render, call)) {
                return "an earlier pass gains far more from the error that is allowed";
            } else {
                after[i].left -= std::max(error, 4 * negligible);
            }
        }
        room = std::move(after);
        return std::nullopt;
    }

    /// Gives every input the same tolerance, as large as it can be if all their errors are to fit the room that is
    /// left.
    void pass_to_inputs(const DrawCall& call, const Room& room) {
        const Fragment& fragment = *call.fragment;
        const bool has_room = std::ranges::all_of(room, [](const TargetRoom& target) { return target.left > 0; });
        std::vector<double> gains(room.size());
        std::vector<std::pair<Id<Version>, double>> bounded;
        for (std::uint32_t i = 0; i < call.samplers.size(); ++i) {
            const SamplerBinding& sampler = call.samplers[i];
            if (!workspace_.is_written(sampler.version)) continue;
            const bool is_traced = has_room && !is_used_earlier(call, sampler.driver_name);
            const auto errors =
                is_traced ? propagate_error(fragment.kernel(), i, unit_error(format_of(sampler.version)), live_ranges_)
                          : std::nullopt;
            if (!errors) {
                limit(sampler.version, 0);
                continue;
            }
            bounded.emplace_back(sampler.version, flatness_of_input(call, i, *errors, room));
            for (std::size_t k = 0; k < room.size(); ++k) gains[k] += room[k].taken_by((*errors)[k]);
        }
        for (const auto& [version, flatness] : bounded) {
            for (std::size_t k = 0; k < room.size(); ++k) {
                if (gains[k] != 0) limit(version, std::isfinite(gains[k]) ? room[k].left / gains[k] : 0, flatness);
            }
        }
    }

    /// Gives the largest error, the same at every value, that takes no more room than the input's unit error does.
    /// `of_unit` is what that unit error causes.
    double flatness_of_input(const DrawCall& call, std::uint32_t input, const ir::OutputErrors& of_unit,
                             const Room& room) const {
        if (info(format_of(call.samplers[input].version)).encoding != Encoding::floating) return least_flatness;
        const auto of_one = propagate_error(call.fragment->kernel(), input, {1, 0, false}, live_ranges_);
        if (!of_one) return least_flatness;
        double flatness = most_flatness;
        for (std::size_t k = 0; k < room.size(); ++k) {
            const double gain = room[k].taken_by((*of_one)[k]);
            if (gain > 0) flatness = std::min(flatness, std::isfinite(gain) ? room[k].taken_by(of_unit[k]) / gain : 0);
        }
        return std::max(flatness, least_flatness);
    }

    Workspace& workspace_;
    const DataFlow flow_;
    const ir::LiveRanges live_ranges_ = [this](const ir::Node& node) {
        return fix_live_range(workspace_.formulas(), node);
    };
    IdVector<double, Version> tolerances_;
    IdVector<double, Version> flatnesses_;
    /// This gives the greatest benefit of any call that a version comes from.
    IdVector<double, Version> benefits_;
};

}  // namespace

void spend_error_budget(Workspace& workspace) {
    Budget budget(workspace);
    for (const Step& step : reversed(workspace.plan.steps)) budget.spend_on(step);
}

}  // namespace weft
