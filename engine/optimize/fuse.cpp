// Steps are considered last to first, so that it is known where a step's readers end up before it is asked to join
// them.
#include "optimize/fuse.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "base/reversed.h"
#include "optimize/blend.h"
#include "optimize/fusable.h"
#include "optimize/splice.h"

namespace weft {
namespace {

/// How much code a shader may gain beyond its largest pass's. Drivers' compile times grow faster than linearly.
constexpr double most_added_nodes = 800;
/// What imitating a format adds.
constexpr double nodes_to_store = 12;
/// How many steps may each repeat a cheap one.
constexpr std::size_t most_repeats = 4;

/// A version, and how it is sampled.
using SamplerKey = std::tuple<Id<Version>, Filter, Wrap, std::optional<Compare>>;

/// A step that stays, with the steps that have joined it.
struct Host {
    std::vector<std::size_t> guests;
    std::set<SamplerKey> samplers;
    double nodes = 0;
    double largest = 0;
    int steps_with_loops = 0;
};

bool has_loop(const ir::Kernel& kernel) {
    return std::ranges::any_of(live_nodes(kernel), [&](ir::Ref ref) { return kernel.code[ref].op == ir::Op::loop; });
}

class Fuser {
public:
    explicit Fuser(Workspace& workspace)
        : workspace_(workspace),
          steps_(workspace.plan.steps),
          gains_(find_gains(workspace)),
          readers_(gains_.size()),
          kept_for_(gains_.size()),
          hosts_(steps_.size()),
          homes_(steps_.size()),
          imitated_(steps_.size()) {
        for (std::size_t index = 0; index < steps_.size(); ++index) {
            for (const Id<Version> version : read_by(steps_[index])) readers_[version].insert(index);
            if (const Fragment* fragment = workspace.per_pixel_fragment(steps_[index]))
                ++uses_[fragment->written.get()];
        }
        for (const Id<Version> version : workspace.plan.pinned) kept_for_[version] = "holds still, and is reused";
        for (const Id<Version> root : roots_of(workspace.plan)) kept_for_[root] = "is shown, saved or remembered";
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
            std::ranges::any_of(written_by(step), [&](auto version) { return !readers_[version].empty(); });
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
        std::vector<std::size_t> to_imitate{index};
        for (const Id<Version> version : written_by(step)) {
            if (kept_for_[version]) return fmt::format("{} {}", workspace_.name_of(version), kept_for_[version]);
            for (const std::size_t reader : readers_[version]) {
                if (Obstacle obstacle = cannot_absorb(workspace_, steps_[reader], version)) return obstacle;
                homes.insert(homes_[reader].begin(), homes_[reader].end());
                if (draws_over(steps_[reader], version)) to_imitate.push_back(reader);
            }
        }
        if (Obstacle obstacle = would_lose(index, homes)) return obstacle;
        return imitate(to_imitate);
    }

    Obstacle would_lose(std::size_t index, const std::set<std::size_t>& homes) {
        const Step& step = steps_[index];
        const CostModel& cost = workspace_.cost;
        const Fragment& fragment = *workspace_.per_pixel_fragment(step);
        const double pixels = workspace_.pixels_of(std::get<Render>(step.work));
        const double work = cost.work(fragment.kernel);
        const auto count = static_cast<double>(homes.size());
        const double saving =
            work + cost.pass() + cost.overhead(pixels) + count * (cost.read() - work - nodes_to_store);
        if (homes.size() > most_repeats || saving <= 0) {
            return fmt::format("{} steps read it, and it costs too much to repeat in each", homes.size());
        }
        // A shader that several steps share is compiled once, but once fused it is compiled wherever it stands.
        const double uses = uses_[fragment.written.get()];
        const double copies = std::min(uses, most_added_nodes / nodes_of(index)) - 1;
        if (cost.seconds_saved(saving, pixels) * uses + cost.seconds_per_program() <
            cost.seconds_to_compile(work) * copies) {
            return "so few pixels would not win back the time to compile it";
        }
        for (const std::size_t home : homes) {
            const Host host = with_guest(hosts_[home], index);
            if (host.nodes - host.largest > most_added_nodes)
                return "the fused shader would be too long to compile quickly";
            if (host.steps_with_loops > 1 && workspace_.options.driver.software)
                return "another pass there has a loop too, and llvmpipe ends a shader's loops after 65,535 rounds in "
                       "all";
            if (std::ssize(host.samplers) > workspace_.options.driver.samplers) {
                return fmt::format("the fused shader would need more than {} samplers",
                                   workspace_.options.driver.samplers);
            }
        }
        return std::nullopt;
    }

    /// Has those steps' blends done in shaders, if the error that all such add up to cannot show.
    Obstacle imitate(const std::vector<std::size_t>& indices) {
        double error = error_so_far_;
        for (const std::size_t index : indices) {
            if (!imitated_[index]) error += seen_error(index);
            if (error <= error_allowed) continue;
            return fmt::format(
                "{} blends integers, which a shader would round otherwise, and the difference could show",
                workspace_.name_of(steps_[index]));
        }
        error_so_far_ = error;
        for (const std::size_t index : indices) imitated_[index] = true;
        return std::nullopt;
    }

    double seen_error(std::size_t index) const {
        const auto& render = std::get<Render>(steps_[index].work);
        double seen = 0;
        for (const Target& target : render.colors) {
            const double error =
                blend_error(render.state.blend, workspace_.layout_of(target.result).format, workspace_.options.driver);
            if (error > 0) seen += error * std::max(gains_[target.result], 1.0);
        }
        return seen;
    }

    double nodes_of(std::size_t index) const {
        const ir::Kernel& kernel = workspace_.per_pixel_fragment(steps_[index])->kernel;
        return static_cast<double>(live_nodes(kernel).size()) + nodes_to_store;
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
        const std::vector<ir::Reads>& reads = workspace_.per_pixel_fragment(steps_[index])->reads;
        for (std::size_t i = 0; i < reads.size(); ++i) {
            const auto& [name, version, sampling] = render.calls[0].samplers[i];
            const SamplerKey as_bound{version, sampling.filter, sampling.wrap, sampling.compare};
            host.samplers.insert(reads[i].own_pixel && !reads[i].differentiated ? under_pixel(version) : as_bound);
        }
        const double nodes = nodes_of(index);
        host.nodes += nodes;
        host.largest = std::max(host.largest, nodes);
        if (has_loop(workspace_.per_pixel_fragment(steps_[index])->kernel)) ++host.steps_with_loops;
        return host;
    }

    /// Whether a step would clear or copy its target only to draw over all of it.
    bool prepares_needlessly(std::size_t index) {
        const Step& step = steps_[index];
        if (cannot_imitate(workspace_, step) || seen_error(index) > 0) return false;
        if (std::ssize(hosts_[index].samplers) > workspace_.options.driver.samplers) return false;
        return std::ranges::any_of(std::get<Render>(step.work).colors, [&](const Target& target) {
            if (!target.over) return target.clear.has_value();
            return kept_for_[*target.over] || *readers_[*target.over].rbegin() > index ||
                   std::ranges::count(sampled_by(step), *target.over) > 0;
        });
    }

    Step build(std::size_t index) {
        FusedStep fused{.replaces_targets = imitated_[index] || prepares_needlessly(index)};
        const std::vector<std::size_t>& guests = hosts_[index].guests;
        if (guests.size() <= 1 && !fused.replaces_targets) return std::move(steps_[index]);
        for (const std::size_t guest : reversed(guests)) fused.steps.push_back(&steps_[guest]);
        Step step = splice(workspace_, gains_, fused);
        workspace_.note("fuse", true, step,
                        guests.size() > 1 ? "each reads the others only at its own pixel"
                                          : "its shader does the work of the clear or copy under it");
        return step;
    }

    Workspace& workspace_;
    std::vector<Step>& steps_;
    Gains gains_;
    IdVector<std::set<std::size_t>, Version> readers_;
    IdVector<const char*, Version> kept_for_;
    std::map<const Shader*, double> uses_;

    // For each step.
    std::vector<Host> hosts_;
    std::vector<std::set<std::size_t>> homes_;  ///< The hosts that do its work.
    std::vector<bool> imitated_;
    double error_so_far_ = 0;
};

}  // namespace

void fuse(Workspace& workspace) { Fuser(workspace).run(); }

}  // namespace weft
