#include "optimize/specialise.h"

#include <fmt/format.h>

#include "optimize/brittle.h"
#include "optimize/lift/lift.h"
#include "optimize/storage.h"
#include "shader/compile.h"

namespace weft {
namespace {

/// In SPIR-V instructions run. These bound the optimiser's time and memory whatever the graph.
constexpr std::size_t effort_for_call = 300'000;
constexpr std::size_t effort_for_plan = 3'000'000;
constexpr std::size_t effort_to_start = 200;
constexpr int uses_always_analysed = 32;
constexpr double seconds_to_analyse = 100e-6;

/// Gives a pass the default vertex shader in the place of one that does the same.
void use_default_vertex_shader(Render& render) {
    DrawCall& call = render.calls[0];
    std::erase_if(call.uniforms,
                  [&](const UniformBinding& uniform) { return is_used_earlier(call, uniform.driver_name); });
    call.program.front() = default_vertex_shader(Coverage::full_screen, false);
    call.vertex_inputs.clear();
    for (const Varying& input : call.program.front()->inputs) {
        call.vertex_inputs.push_back({input.driver_name, input.type, call.mesh->find(input.name)});
    }
    render.full_screen = true;
}

class Specialiser {
public:
    Specialiser(Workspace& workspace, ListingCache& listings)
        : workspace_(workspace), listings_(listings), brittle_(find_brittle_versions(workspace.plan)) {}

    void run(Step& step) {
        auto* render = std::get_if<Render>(&step.work);
        if (!render) return;
        for (DrawCall& call : render->calls) {
            if (call.program.back()->stage != Stage::fragment) continue;
            const bool speaks = &call == &render->calls.front();
            try {
                const std::string outcome = specialise_call(*render, call);
                if (speaks && !outcome.empty()) workspace_.note("specialise", true, step, outcome);
            } catch (const ir::Unsupported& why) {
                if (speaks)
                    workspace_.note("specialise", false, step, fmt::format("it runs as written: {}", why.what()));
            }
        }
        for (std::size_t i = 0; i < render->colors.size(); ++i) find_ranges(*render, i);
    }

private:
    /// Returns what is worth telling. Throws Unsupported if the call is to run as written.
    std::string specialise_call(Render& render, DrawCall& call) {
        if (!call.blocks.empty()) throw ir::Unsupported("it reads a storage block");
        require_worth_analysing(render, call);
        const std::optional<ir::Planes> planes = planes_of(render, call);
        ir::Lifted lifted = lift_call(render, call, planes ? &*planes : nullptr);
        const auto is_brittle = [&](const Target& target) -> bool { return brittle_[target.result]; };
        if (std::ranges::any_of(render.colors, is_brittle) && gathers(lifted.kernel)) {
            throw ir::Unsupported("r11g11b10f would magnify a last-bit difference in its sum");
        }
        Fragment fragment{std::move(lifted.kernel), lifted.obstacle.empty() ? Form::either : Form::written,
                          call.program.back(), lifted.saving, lifted.plain_triangle};
        for (const ir::Ref ref : live_nodes(fragment.kernel)) {
            if (fragment.kernel.code[ref].held) fragment.saving += workspace_.cost.uniform();
        }
        if (fragment.plain_triangle && !render.full_screen) {
            use_default_vertex_shader(render);
            fragment.form = Form::generated;
        }
        workspace_.attach(render, call, std::move(fragment));
        if (!lifted.obstacle.empty()) throw ir::Unsupported(lifted.obstacle);

        std::vector<std::string> done;
        if (lifted.rounds_unrolled > 0) done.push_back(fmt::format("{} rounds of loops", lifted.rounds_unrolled));
        if (lifted.dropped_branches) done.emplace_back("which branches it takes");
        return done.empty() ? "" : fmt::format("its uniforms settle {}", fmt::join(done, " and "));
    }

    void require_worth_analysing(const Render& render, const DrawCall& call) {
        effort_ += effort_to_start;
        if (effort_ >= effort_for_plan) throw ir::Unsupported("the graph is too long to analyse in full");
        // A shader's first few uses may save a whole program. The rest can save about a pass each.
        const CostModel& cost = workspace_.cost;
        const double pixels = workspace_.pixels_of(render);
        if (++uses_[call.program.back()] > uses_always_analysed &&
            cost.seconds_saved(cost.pass() + cost.overhead(pixels), pixels) < seconds_to_analyse) {
            throw ir::Unsupported("so few pixels would not win back the time to analyse it");
        }
    }

    ir::Lifted lift_call(const Render& render, const DrawCall& call, const ir::Planes* planes) {
        const double pixels = workspace_.pixels_of(render);
        ir::Environment environment{.unroll_limit = workspace_.cost.unroll_limit(pixels),
                                    .skippable_unroll_limit = workspace_.cost.skippable_unroll_limit(pixels),
                                    .effort_limit = effort_for_call};
        for (const auto& [name, version, sampling] : call.samplers) {
            environment.textures.push_back({workspace_.layout_of(version), sampling, workspace_.ranges[version]});
        }
        const ir::Listing& listing = listings_.get(call.program.back());
        if (const auto refusal = refusals_.find(&listing); refusal != refusals_.end()) throw refusal->second;
        try {
            ir::Lifted lifted = ir::lift(
                {listing, call, workspace_.raster_of(render), render.colors.size(), planes, std::move(environment)});
            effort_ += lifted.effort + lifted.kernel.code.size();
            return lifted;
        } catch (const ir::Unsupported& why) {
            // Other uniforms might get it through, but failing can be slow.
            refusals_.emplace(&listing, why);
            throw;
        }
    }

    std::optional<ir::Planes> planes_of(const Render& render, const DrawCall& call) {
        if (render.state.polygon != PolygonMode::fill) return std::nullopt;
        if (render.full_screen && !call.program.back()->reads_fixed_varyings) {
            return ir::Planes{{"v_texcoord", {ir::Plane{0, 1, 0}, ir::Plane{0, 0, 1}}}};
        }
        if (call.mesh != full_screen_triangle() || call.program.size() != 2) return std::nullopt;
        return follow_corners(listings_.get(call.program.front()), call);
    }

    void find_ranges(const Render& render, std::size_t location) {
        const Target& target = render.colors[location];
        const ImageLayout& layout = workspace_.layout_of(target.result);
        if (render.state.blend.enabled() && !render.calls.empty()) return;
        std::optional<ir::ChannelRanges> all;
        const auto include = [&](const ir::ChannelRanges& ranges) {
            if (!all) all = ranges;
            for (std::size_t i = 0; i < ranges.size(); ++i) (*all)[i] = hull((*all)[i], ranges[i]);
        };
        const auto include_written = [&](auto range_of_channel) {
            const ir::ChannelRanges written{range_of_channel(0), range_of_channel(1), range_of_channel(2),
                                            range_of_channel(3)};
            include(stored_ranges(written, layout.format, workspace_.options.driver));
        };
        if (!overwrites(render, layout)) {
            if (target.over) include(workspace_.ranges[*target.over]);
            if (const auto& clear = target.clear) {
                include_written([&](std::size_t i) {
                    return clear->at(i).is_constant() ? ir::Range::exactly(clear->at(i).value) : ir::Range{};
                });
            }
        }
        for (const DrawCall& call : render.calls) {
            const Fragment* fragment = workspace_.fragment_of(call);
            if (!fragment) return;
            const ir::Kernel& kernel = fragment->kernel;
            include_written([&](std::size_t i) { return kernel.code[kernel.results.colors[location].at(i)].range; });
        }
        if (all) workspace_.ranges[target.result] = *all;
    }

    Workspace& workspace_;
    ListingCache& listings_;
    IdVector<bool, Version> brittle_;
    std::map<const ir::Listing*, ir::Unsupported> refusals_;
    std::map<std::shared_ptr<const Shader>, int> uses_;
    std::size_t effort_ = 0;
};

}  // namespace

const ir::Listing& ListingCache::get(const std::shared_ptr<const Shader>& shader) {
    return listings_.try_emplace(shader.get(), shader).first->second;
}

void ListingCache::sweep() {
    std::erase_if(listings_, [](const auto& entry) { return entry.second.is_last_owner(); });
}

void specialise(Workspace& workspace, ListingCache& listings) {
    Specialiser specialiser(workspace, listings);
    for (Step& step : workspace.plan.steps) specialiser.run(step);
}

}  // namespace weft
