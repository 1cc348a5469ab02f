// A step that is fused is a guest of the step that stays, its host. Steps are considered last to first, so that it is
// known where a step's readers end up before it is asked to join them.
#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "base/reversed.h"
#include "optimize/passes/fusable.h"
#include "optimize/passes/passes.h"

namespace weft {
namespace {

/// A shader may gain this much code beyond its largest pass's. Drivers' compile times grow faster than linearly.
constexpr double most_added_nodes = 800;
/// Imitating a format adds this much.
constexpr double nodes_to_store = 12;
/// This many steps may each repeat a cheap one.
constexpr std::size_t most_repeats = 4;

/// A version, and how it is sampled.
using SamplerKey = std::tuple<Id<Version>, Filter, Wraps, std::optional<Compare>>;

/// A Host is a step that stays, with the steps that have joined it.
struct Host {
    std::vector<std::size_t> guests;
    std::set<SamplerKey> samplers;
    double nodes = 0;
    double largest = 0;
};

class Fuser {
public:
    explicit Fuser(Workspace& workspace)
        : workspace_(workspace),
          steps_(workspace.plan.steps),
          flow_(workspace),
          hosts_(steps_.size()),
          homes_(steps_.size()),
          imitated_(steps_.size()) {
        for (const Step& step : steps_) {
            if (const Fragment* fragment = workspace.per_pixel_fragment(step)) ++uses_[fragment->original.get()];
        }
    }

    void run() {
        for (std::size_t index = steps_.size(); index-- > 0;) place(index);
        std::vector<Step> fused;
        for (std::size_t index = 0; index < steps_.size(); ++index) {
            if (homes_[index].contains(index)) fused.push_back(build(index));
        }
        steps_ = std::move(fused);
    }

private:
    void place(std::size_t index) {
        const Step& step = steps_[index];
        std::set<std::size_t> homes;
        const bool is_read =
            std::ranges::any_of(written_by(step), [&](auto version) { return !flow_.readers_of(version).empty(); });
        const Obstacle obstacle = is_read ? find_homes(index, homes) : std::nullopt;
        if (obstacle) workspace_.note("fuse", false, step, *obstacle);
        if (obstacle || !is_read) homes = {index};
        homes_[index] = homes;
        if (!workspace_.per_pixel_fragment(step)) return;
        for (const std::size_t home : homes) {
            hosts_[home] = with_guest(hosts_[home], index);
            hosts_[home].guests.push_back(index);
        }
    }

    Obstacle find_homes(std::size_t index, std::set<std::size_t>& homes) {
        const Step& step = steps_[index];
        if (Obstacle obstacle = cannot_imitate(workspace_, step)) return obstacle;
        if (Obstacle obstacle = flow_.cannot_fuse_into_readers(step)) return obstacle;
        if (Obstacle obstacle = may_not_imitate(workspace_, step)) return obstacle;
        std::vector<std::size_t> drawn_over_by;
        for (const Id<Version> version : written_by(step)) {
            for (const std::size_t reader : flow_.readers_of(version)) {
                homes.insert(homes_[reader].begin(), homes_[reader].end());
                if (draws_over(steps_[reader], version)) drawn_over_by.push_back(reader);
            }
        }
        if (Obstacle obstacle = would_lose(index, homes)) return obstacle;
        for (const std::size_t reader : drawn_over_by) imitated_[reader] = true;
        return std::nullopt;
    }

    Obstacle would_lose(std::size_t index, const std::set<std::size_t>& homes) {
        const Step& step = steps_[index];
        const CostModel& cost = workspace_.cost;
        const Fragment& fragment = *workspace_.per_pixel_fragment(step);
        const double pixels = workspace_.pixels_of(std::get<Render>(step.work));
        const double work = cost.work(fragment.kernel());
        const auto count = static_cast<double>(homes.size());
        const double saving = work + cost.prices().store + cost.overhead(pixels) +
                              count * (cost.prices().nearest_read - work - nodes_to_store);
        if (homes.size() > most_repeats || saving <= 0) {
            return fmt::format("{} steps read it, and it costs too much to repeat in each", homes.size());
        }
        // A shader that several steps share is compiled once, but once fused it is compiled wherever it stands.
        const double uses = uses_[fragment.original.get()];
        const double copies = std::min(uses, most_added_nodes / nodes_of(index)) - 1;
        if (cost.seconds_saved(saving, pixels) * uses + cost.prices().compile_program <
            cost.seconds_to_compile(work) * copies) {
            return "so few pixels would not win back the time to compile it";
        }
        for (const std::size_t home : homes) {
            const Host host = with_guest(hosts_[home], index);
            if (host.nodes - host.largest > most_added_nodes)
                return "the fused shader would be too long to compile quickly";
            if (std::ssize(host.samplers) > workspace_.driver.samplers()) {
                return fmt::format("the fused shader would need more than {} samplers", workspace_.driver.samplers());
            }
        }
        return std::nullopt;
    }

    double nodes_of(std::size_t index) const {
        return static_cast<double>(workspace_.per_pixel_fragment(steps_[index])->live_nodes().size()) + nodes_to_store;
    }

    Host with_guest(Host host, std::size_t index) const {
        const auto& render = std::get<Render>(steps_[index].work);
        const auto under_pixel = [](Id<Version> version) {
            return SamplerKey{version, Filter::nearest, Wrap::clamp, {}};
        };
        for (const Target& target : render.colors) {
            host.samplers.erase(under_pixel(target.result));
            if (target.over) host.samplers.insert(under_pixel(*target.over));
        }
        const std::vector<ir::Reads>& reads = workspace_.per_pixel_fragment(steps_[index])->reads();
        for (std::size_t i = 0; i < reads.size(); ++i) {
            const auto& [name, version, sampling] = render.calls[0].samplers[i];
            if (!reads[i].any) continue;
            const SamplerKey as_bound{version, sampling.filter, sampling.wrap, sampling.compare};
            host.samplers.insert(reads[i].own_pixel && !reads[i].differentiated ? under_pixel(version) : as_bound);
        }
        const double nodes = nodes_of(index);
        host.nodes += nodes;
        host.largest = std::max(host.largest, nodes);
        return host;
    }

    /// Tells whether a step would clear or copy its target only to draw over all of it.
    bool prepares_needlessly(std::size_t index) {
        const Step& step = steps_[index];
        if (may_not_imitate(workspace_, step)) return false;
        if (std::ssize(hosts_[index].samplers) > workspace_.driver.samplers()) return false;
        return std::ranges::any_of(std::get<Render>(step.work).colors, [&](const Target& target) {
            if (!target.over) return target.clear.has_value();
            return flow_.is_kept(*target.over) || *flow_.readers_of(*target.over).rbegin() > index ||
                   std::ranges::count(sampled_by(step), *target.over) > 0;
        });
    }

    Step build(std::size_t index) {
        FusedStep fused{.replaces_targets = imitated_[index] || prepares_needlessly(index)};
        const std::vector<std::size_t>& guests = hosts_[index].guests;
        if (guests.size() <= 1 && !fused.replaces_targets) return steps_[index];
        for (const std::size_t guest : reversed(guests)) fused.steps.push_back(&steps_[guest]);
        Step step = splice(workspace_, fused);
        workspace_.note("fuse", true, step,
                        guests.size() > 1 ? "each reads the others only at its own pixel"
                                          : "its shader does the work of the clear or copy under it");
        return step;
    }

    Workspace& workspace_;
    std::vector<Step>& steps_;
    const DataFlow flow_;
    std::map<const Shader*, double> uses_;

    // These have an entry for each step.
    std::vector<Host> hosts_;
    std::vector<std::set<std::size_t>> homes_;  ///< These are the hosts that do its work.
    std::vector<bool> imitated_;
};

}  // namespace

void fuse(Workspace& workspace) { Fuser(workspace).run(); }

}  // namespace weft
