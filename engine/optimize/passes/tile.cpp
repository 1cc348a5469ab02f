// Steps are considered last to first, as they are for fusing. Each is tiled if that saves enough work, and then takes
// in the steps before it, one at a time, for as long as the whole costs less than the parts.
#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "base/reversed.h"
#include "optimize/passes/fusable.h"
#include "optimize/passes/passes.h"
#include "optimize/tile/dispatch.h"
#include "optimize/tile/interleave.h"
#include "optimize/tile/shapes.h"

namespace weft {
namespace {

/// The counts are rough, so a tiled step must do at most this share of the work to be counted on to be faster.
constexpr double most_share_of_work = 0.75;
/// Or it must save this much, which is three reads of floats. Arithmetic that both forms do lowers the share that is
/// saved, but not the saving.
constexpr double sure_saving = 300;
constexpr std::size_t most_members = 4;
/// These bound the time that a plan takes to optimise, in nodes made, and to compile.
constexpr std::size_t effort_for_tiles = 400'000;
constexpr std::size_t most_tiled_programs = 16;
/// Steps leave the rasteriser only if a copy is timed to take at most this share of the time without it.
constexpr double most_share_of_time = 0.5;

/// Tells whether a compute shader could write a step's targets. The part of a larger image that a step draws in place
/// would have to be copied there.
bool can_store(const Workspace& workspace, const DataFlow& flow, const Render& render) {
    const auto gathers = [&](std::size_t reader) {
        return std::holds_alternative<Gather>(workspace.plan.steps[reader].work);
    };
    return std::ranges::all_of(render.colors, [&](const Target& target) {
        return std::ranges::none_of(flow.readers_of(target.result), gathers) &&
               workspace.driver.image_store(workspace.layout_of(target.result).format);
    });
}

/// Tells whether a step's shader would give the same bits in a compute shader, with the same text.
bool can_keep_text(const Workspace& workspace, const Step& step) {
    const auto& render = std::get<Render>(step.work);
    const Fragment& fragment = *render.calls[0].fragment;
    if (fragment.computes_texcoord && !fragment.is_installed) return false;
    const ir::Footprint footprint = find_footprint(fragment.kernel());
    // Only an unfiltered read is deaf to the last bits of `v_texcoord`.
    const auto is_unfiltered = [&](const auto& tap) {
        const ir::Code& code = fragment.kernel().code;
        return tap.second.is_clamped ||
               render.calls[0].samplers[texture_of(code, code[tap.first])].sampling.filter == Filter::nearest;
    };
    const auto is_overwritten = [&](const Target& target) {
        return overwrites(render, workspace.layout_of(target.result));
    };
    return needs_no_rasteriser(fragment.kernel(), footprint) && std::ranges::all_of(footprint.taps, is_unfiltered) &&
           std::ranges::all_of(render.colors, is_overwritten);
}

std::string describe(const TileShape& shape) {
    if (shape.is_interleaved && shape.pixels() == 1) return "a compute shader reads its many images faster";
    if (shape.is_interleaved) return fmt::format("each invocation interleaves the work of {} pixels", shape.pixels());
    return fmt::format("each invocation walks {} in blocks of {}x{} pixels, which share their reads",
                       shape.axis == 0 ? "along rows" : "up columns", shape.across, shape.along);
}

/// An Allowance keeps one optimisation within the bounds on effort and on programs.
struct Allowance {
    std::size_t effort = 0;
    std::set<std::string> programs;

    bool is_spent() const { return effort >= effort_for_tiles; }

    /// Gives the dispatch that runs a block, unless its program would be one too many.
    std::optional<Dispatch> dispatch(const Workspace& workspace, const Block& block, const Render& host) {
        std::optional<Dispatch> walk = walk_of(workspace, block, host.colors);
        if (!walk) return std::nullopt;
        const std::string& glsl = walk->call.program[0]->glsl.text();
        if (programs.size() == most_tiled_programs && !programs.contains(glsl)) return std::nullopt;
        programs.insert(glsl);
        return walk;
    }
};

class Tiler {
public:
    explicit Tiler(Workspace& workspace)
        : workspace_(workspace),
          steps_(workspace.plan.steps),
          flow_(workspace),
          is_forced_(workspace.driver.compute().forced_shape.has_value()) {
        for (std::size_t index = 0; index < steps_.size(); ++index) {
            for (const Id<Version> version : written_by(steps_[index])) writers_[version] = index;
        }
    }

    void run() {
        for (std::size_t index = steps_.size();
             index-- > 0 && !(for_every_job_.is_spent() && for_long_jobs_.is_spent());) {
            if (!guests_.contains(index)) try_tiling(index);
        }
        std::vector<Step> kept;
        for (std::size_t index = 0; index < steps_.size(); ++index) {
            if (!guests_.contains(index)) kept.push_back(std::move(steps_[index]));
        }
        steps_ = std::move(kept);
    }

private:
    /// A Group is the steps of one tiled shader, its host first.
    struct Group {
        std::vector<std::size_t> steps;
        TileMembers members;
        std::optional<PricedBlock> block;
        /// This is the work for one of the host's pixels, tiled if there is a block and else drawn.
        double work = 0;
    };

    /// The tiles that only a long job has must not crowd out those of a lone photo, which can change last bits.
    Allowance& allowance_of(const TileStage& stage) {
        return stage.is_for_long_jobs() ? for_long_jobs_ : for_every_job_;
    }

    const TileStage* stage_at(std::size_t index) {
        const auto [known, is_new] = stages_.try_emplace(index);
        if (is_new) known->second = TileStage::of(workspace_, steps_[index]);
        return known->second ? &*known->second : nullptr;
    }

    Group priced(std::vector<std::size_t> steps, TileMembers members) {
        Group group{std::move(steps), std::move(members)};
        for (const TileMember& member : group.members)
            group.work += drawn_work(*member.stage) * member.scale * member.scale;
        std::optional<PricedBlock> block =
            best_block(workspace_, group.members, allowance_of(*group.members[0].stage).effort);
        if (block && block->work <= std::max(most_share_of_work * group.work, group.work - sure_saving)) {
            group.work = block->work;
            group.block = std::move(block);
        }
        return group;
    }

    /// Gives a step as a guest, if one of the group's members is all that needs its results.
    std::optional<TileMember> guest_for(const Group& group, std::size_t reader, std::size_t index) {
        for (const Id<Version> version : written_by(steps_[index])) {
            const auto is_other = [&](std::size_t step) { return step != group.steps[reader]; };
            if (flow_.is_kept(version) || std::ranges::any_of(flow_.readers_of(version), is_other)) return std::nullopt;
        }
        const TileStage* stage = stage_at(index);
        const std::optional<TileMember> guest = stage ? as_guest(*stage, group.members[reader]) : std::nullopt;
        // The error budget has not paid for a store that is imitated only roughly.
        const auto has_rule = [&](const Target& target) {
            return workspace_.driver.store_rule(workspace_.layout_of(target.result).format).has_value();
        };
        if (!guest || may_not_imitate(workspace_, steps_[index])) return std::nullopt;
        return std::ranges::all_of(stage->render().colors, has_rule) ? guest : std::nullopt;
    }

    void take_guests(Group& group) {
        for (std::size_t reader = 0; reader < group.members.size(); ++reader) {
            for (const Id<Version> version : sampled_by(group.members[reader].stage->step())) {
                const auto writer = writers_.find(version);
                if (writer == writers_.end() || group.steps.size() == most_members) continue;
                const std::size_t index = writer->second;
                if (std::ranges::count(group.steps, index) > 0) continue;
                const std::optional<TileMember> guest = guest_for(group, reader, index);
                if (!guest) continue;
                Group larger{group.steps, group.members};
                larger.steps.push_back(index);
                larger.members.push_back(*guest);
                larger = priced(larger.steps, larger.members);
                if (larger.block && (is_forced_ || larger.work < group.work + priced({index}, {{guest->stage}}).work *
                                                                                  guest->scale * guest->scale))
                    group = std::move(larger);
            }
        }
    }

    void try_tiling(std::size_t index) {
        const TileStage* host = stage_at(index);
        if (!host || allowance_of(*host).is_spent()) return;
        if (!(is_forced_ || host->reaches_along(0) || host->reaches_along(1))) return;
        Group group = priced({index}, {{host}});
        take_guests(group);
        if (!group.block || !can_store(workspace_, flow_, host->render())) return;
        std::optional<Dispatch> walk = allowance_of(*host).dispatch(workspace_, group.block->block, host->render());
        if (!walk) return;

        std::set<Id<PassLabel>> seen;
        Step tiled{.work = *std::move(walk)};
        for (const std::size_t member : std::set(group.steps.begin(), group.steps.end())) {
            if (member != index) guests_.insert(member);
            for (const Id<PassLabel> pass : steps_[member].passes) {
                if (seen.insert(pass).second) tiled.passes.push_back(pass);
            }
        }
        workspace_.note("tile", true, tiled, describe(group.block->block.shape));
        steps_[index] = std::move(tiled);
    }

    Workspace& workspace_;
    std::vector<Step>& steps_;
    const DataFlow flow_;
    const bool is_forced_;
    std::map<Id<Version>, std::size_t> writers_;
    std::map<std::size_t, std::optional<TileStage>> stages_;
    std::set<std::size_t> guests_;
    Allowance for_every_job_, for_long_jobs_;
};

bool prefers_compute(const Workspace& workspace) {
    const std::optional<CopyTimes> times = copy_times(workspace);
    return workspace.driver.compute().forced_compute.value_or(times && is_wide(*times) &&
                                                              times->computed <= most_share_of_time * times->drawn);
}

}  // namespace

void tile(Workspace& workspace) { Tiler(workspace).run(); }

void move_to_compute(Workspace& workspace) {
    const DataFlow flow(workspace);
    for (Step& step : workspace.plan.steps) {
        if (!may_leave_raster(workspace, step) || !can_keep_text(workspace, step)) continue;
        if (!prefers_compute(workspace)) return;
        const auto& render = std::get<Render>(step.work);
        if (!can_store(workspace, flow, render)) continue;
        std::optional<Dispatch> dispatch = as_compute_shader(workspace, render);
        if (!dispatch) continue;
        step.work = *std::move(dispatch);
        workspace.note("tile", true, step, "this driver is faster with it as a compute shader");
    }
}

void interleave_pixels(Workspace& workspace) {
    const DataFlow flow(workspace);
    Allowance allowance;
    for (Step& step : reversed(workspace.plan.steps)) {
        if (allowance.is_spent()) return;
        if (!may_leave_raster(workspace, step)) continue;
        // A lone photo is not interleaved, so a block must keep the bits that drawing gives.
        if (!workspace.per_pixel_fragment(step)->is_as_drawn() || !can_keep_text(workspace, step)) continue;
        const std::optional<TileStage> stage = TileStage::of(workspace, step);
        const std::optional<Block> block = stage ? interleaved_block(workspace, *stage) : std::nullopt;
        if (!stage || !block) continue;
        allowance.effort += block->kernel.code.size();
        if (!can_store(workspace, flow, stage->render())) continue;
        std::optional<Dispatch> dispatch = allowance.dispatch(workspace, *block, stage->render());
        if (!dispatch) continue;
        step.work = *std::move(dispatch);
        workspace.note("tile", true, step, describe(block->shape));
    }
}

}  // namespace weft
