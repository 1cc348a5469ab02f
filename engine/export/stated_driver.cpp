#include "export/stated_driver.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include <fmt/format.h>

#include "optimize/driver/experiments.h"

namespace weft::exporting {
namespace {

bool has_only(const std::vector<Rgba>& colors, bool (*is_allowed)(float)) {
    return std::ranges::all_of(colors, [&](const Rgba& color) { return std::ranges::all_of(color, is_allowed); });
}

/// Returns the assumption that an image store rounds as a draw does, if its colours are as a tiled shader gives them:
/// clamped for a normalised format, and otherwise as they are.
std::optional<Assumption> assume_image_store(const Experiment& experiment) {
    const FormatInfo& format = info(experiment.format);
    const bool is_clamped = has_only(experiment.under, [](float x) { return x >= 0 && x <= 1; });
    if (format.encoding == Encoding::unorm && !is_clamped) return std::nullopt;
    return Assumption{fmt::format("store {} from a compute shader as it draws it", format.name), experiment,
                      extremes_experiment(experiment.format)};
}

std::optional<Assumption> assume_filter(const Experiment& experiment, const DriverModel& stated) {
    const std::optional<FilterRule> rule = stated.filter_rule(experiment.format);
    if (!rule) return std::nullopt;
    return Assumption{fmt::format("filter {} as planned", info(experiment.format).name), experiment,
                      predict(experiment, *rule), filter_tolerance};
}

Assumption assume_separate_products(const Experiment& experiment) {
    const auto [a, b, c, unused] = experiment.under.at(0);
    // A double holds the product exactly, so this rounds it once whether or not our own compiler merges products.
    const float sum = static_cast<float>(static_cast<double>(a) * b) + c;
    return {"round a product before it adds to it", experiment, std::vector{Rgba{sum, sum, sum, sum}}};
}

std::optional<Assumption> assume_drawing(const Experiment& experiment, const DriverModel& stated) {
    const Format format = experiment.format;
    const bool blends = !experiment.over.empty();
    const std::optional<StoreRule> store = stated.store_rule(format);
    const std::optional<BlendRule> blend = blends ? stated.blend_rule(format, experiment.blend) : BlendRule::floats;
    if (!store || !blend) return std::nullopt;
    return Assumption{fmt::format("{} {} as planned", blends ? "blend into" : "round to", info(format).name),
                      experiment, predict(experiment, *store, *blend)};
}

std::optional<Assumption> assume_llvmpipe(const Experiment& experiment, const DriverModel& stated) {
    if (experiment.shading == Experiment::Shading::filter) return assume_filter(experiment, stated);
    if (experiment.shading == Experiment::Shading::multiply_add) return assume_separate_products(experiment);
    return assume_drawing(experiment, stated);
}

/// Gives what an experiment would leave, and notes what that assumes.
std::vector<Rgba> answer(const Experiment& experiment, Rules rules, std::vector<Assumption>& assumptions) {
    const DriverModel stated;
    const Format format = experiment.format;
    if (experiment.under.empty()) {
        std::vector cleared{stated.cleared(format, experiment.clear)};
        // The optimiser has no worst case for a clear, so a plan with no rules takes it to round in this way too.
        if (rules != Rules::none)
            assumptions.push_back({fmt::format("clear {} as planned", info(format).name), experiment, cleared});
        return cleared;
    }
    // These single pixels match no rule. An image store is compared only with a draw of extreme numbers, so the two get
    // the same pixel where they are assumed to agree.
    const Rgba unlike{}, as_drawn{1, 1, 1, 1};
    const bool is_store = experiment.shading == Experiment::Shading::image_store;
    if (!is_store && !has_only(experiment.under, [](float x) { return std::isfinite(x); })) return {as_drawn};
    const std::optional<Assumption> assumption = is_store               ? assume_image_store(experiment)
                                                 : rules == Rules::none ? std::nullopt
                                                                        : assume_llvmpipe(experiment, stated);
    if (!assumption) return {unlike};
    assumptions.push_back(*assumption);
    return is_store ? std::vector{as_drawn} : std::get<std::vector<Rgba>>(assumption->outcome);
}

Prices prices_of(const Tuning& tuning) {
    if (tuning.rules == Rules::llvmpipe) return software_prices;
    // These are the prices of a very fast GPU. On most, a pixel costs more, and so a folded shader repays compiling
    // sooner. The live variants are many, and keep the lower price so that they share more shaders.
    constexpr double slowdown = 20;
    Prices prices = gpu_prices;
    if (tuning.is_folded) prices.addition *= slowdown;
    return prices;
}

ComputeModel compute_of(const Tuning& tuning) {
    if (tuning.rules == Rules::llvmpipe) return {};
    // These times give walks the short runs that a GPU needs to fill its cores, and move no other step to compute.
    constexpr double seconds = gpu_prices.addition * gpu_prices.store;
    return {.time_copies = [] { return CopyTimes{seconds, seconds}; }};
}

}  // namespace

StatedDriver::StatedDriver(Tuning tuning) : tuning_(tuning), assumptions_(std::make_shared<std::vector<Assumption>>()) {
    constexpr int samplers = 16;  // OpenGL 3.3 and WebGL 2 promise this many.
    const auto probe = [rules = tuning.rules, assumptions = assumptions_](const Experiment& experiment) {
        return answer(experiment, rules, *assumptions);
    };
    model_ = std::make_shared<const DriverModel>(prices_of(tuning), samplers, probe, compute_of(tuning));
}

}  // namespace weft::exporting
