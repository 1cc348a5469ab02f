#include "random/comparison.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <set>

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "optimize/optimize.h"
#include "random/dice.h"
#include "support/forced_tiles.h"
#include "support/pixels.h"

namespace weft::test {
namespace {

std::uint32_t from_environment(const char* name, std::uint32_t usual) {
    const char* text = std::getenv(name);
    return text ? std::strtoul(text, nullptr, 10) : usual;
}

std::shared_ptr<const Image> photo(Extent size, int variant) {
    const auto color = [variant](int x, int y) {
        const auto wave = [&](double across, double up) {
            return static_cast<float>(0.5 + 0.5 * std::sin(across * x + up * y + variant));
        };
        return Color{wave(0.9, 0.2), wave(0.13, 1.7), wave(2.3, 2.9), wave(0.21, 0.17)};
    };
    return std::make_shared<Image>(make_image(size, color, SampleType::uint8));
}

/// What a user does between frames.
void act(Pipeline& pipeline, std::uint32_t seed, int frame, Extent size) {
    if (frame == 2 && seed % 2 == 0) must(pipeline.set_param("level", {0.17}));
    if (frame == 2 && seed % 3 == 0) must(pipeline.set_param("flag", {0}));
    if (frame == 2 && seed % 5 == 0) must(pipeline.set_texture("photo", photo(size, 1)));
    if (frame >= 2 && seed % 7 == 0) must(pipeline.set_param("count", {frame == 2 ? 3.0 : 0.0}));
    if (frame == 3 && seed % 4 == 0) must(pipeline.set_param("level", {0.93}));
}

Settings oracle_settings(Settings settings, const Comparison& comparison) {
    if (!comparison.tiles_of_oracle.empty()) return settings;
    settings.optimize = comparison.magnifies_filter;
    settings.skipped_optimisations = optimisation_names();
    std::erase(settings.skipped_optimisations, "lift");
    std::erase(settings.skipped_optimisations, "nearest");
    return settings;
}

Rewrites rewrites_in(const PlanSummary& plan) {
    std::set<std::size_t> verbatim;
    for (const PlanSummary::Decision& decision : plan.decisions) {
        if (decision.reason.starts_with("it keeps its uniforms"))
            verbatim.insert(decision.pass_ids.begin(), decision.pass_ids.end());
    }
    Rewrites rewrites;
    for (const PlanSummary::Decision& decision : plan.decisions) {
        const bool fuses = decision.optimisation == "fuse";
        rewrites.tiled |= decision.applied && decision.optimisation == "tile";
        rewrites.appended |= decision.applied && decision.optimisation == "append";
        rewrites.narrowed |= decision.applied && decision.optimisation == "narrow";
        const bool walks = decision.reason.starts_with("each invocation walks");
        if (!decision.applied || (!fuses && !walks && decision.optimisation != "specialise")) continue;
        rewrites.fused |= fuses && decision.pass_ids.size() > 1;
        for (const std::size_t pass : decision.pass_ids)
            (verbatim.contains(pass) ? rewrites.verbatim : rewrites.specialised) = true;
    }
    return rewrites;
}

void keep(const GraphFolder& folder, std::uint32_t seed, const Image& ours, const Image& oracle) {
    const char* root = std::getenv("WEFT_RANDOM_KEEP");
    if (!root) return;
    const std::filesystem::path kept = std::filesystem::path(root) / std::to_string(seed);
    std::filesystem::remove_all(kept);
    std::filesystem::create_directories(kept);
    std::filesystem::copy(folder.path(), kept);
    must(save_image(*photo(ours.size, 0), kept / "photo.png"));
    must(save_image(ours, kept / "optimised.png"));
    must(save_image(oracle, kept / "as_written.png"));
}

}  // namespace

std::string tiles_for(std::uint32_t seed) {
    Dice dice(~seed);
    std::string words = dice.of({"raster", "compute"});
    if (dice.one_in(5)) return words;
    words += " " + dice.of({"1x1", "1x1", "2x1", "1x2", "2x2", "3x1", "1x3", "1x4"});
    words += dice.of({"", " rows"});
    return words + dice.of({"", " eager"});
}

Rewrites compare(const RandomGraph& graph, std::uint32_t seed, const Comparison& comparison) {
    const GraphFolder folder(graph.json, graph.files);
    const Settings settings{.inputs = {{"photo", photo(comparison.size, 0)}}};
    Renderer optimised = open_renderer(folder.graph(), settings, {.reuse = seed % 4 != 1});
    RendererOptions oracle_options{.reuse = comparison.tiles_of_oracle.empty() || seed % 4 != 1};
    if (comparison.oracle_is_one_frame) oracle_options.expected_frames = 1;
    Renderer as_written = open_renderer(folder.graph(), oracle_settings(settings, comparison), oracle_options);
    Rewrites rewrites;
    for (int frame = 0; frame < comparison.frames; ++frame) {
        act(optimised.pipeline(), seed, frame, comparison.size);
        act(as_written.pipeline(), seed, frame, comparison.size);
        const auto draw_with = [&](Renderer& renderer, const std::string& tiles) {
            const ForcedTiles forced(tiles);
            return draw(renderer, Frame::at(frame));
        };
        const Image ours = draw_with(optimised, comparison.tiles);
        const Image oracle = draw_with(as_written, comparison.tiles_of_oracle);
        if (frame == 0) rewrites = rewrites_in(optimised.plan());
        const double differing = comparison.is_exact ? share_differing(ours, oracle, 0) : share_differing(ours, oracle);
        const bool agrees = differing <= (comparison.is_exact ? 0 : 0.001);
        CHECK_MESSAGE(agrees, fmt::format("seed {}: {:.2f}% of frame {} differs, with WEFT_TILES='{}'", seed,
                                          100 * differing, frame, comparison.tiles));
        if (agrees) continue;
        keep(folder, seed, ours, oracle);
        break;
    }
    return rewrites;
}

void for_each_seed(std::uint32_t usual_count, const Shares& least, const std::function<Rewrites(std::uint32_t)>& test) {
    const std::uint32_t first = from_environment("WEFT_RANDOM_SEED", 0);
    const std::uint32_t count = from_environment("WEFT_RANDOM_GRAPHS", usual_count);
    Shares shares;
    for (std::uint32_t seed = first; seed < first + count; ++seed) {
        INFO("WEFT_RANDOM_SEED=" << seed);
        Rewrites rewrites;
        CHECK_NOTHROW(rewrites = test(seed));
        shares.specialised += rewrites.specialised ? 1 : 0;
        shares.verbatim += rewrites.verbatim ? 1 : 0;
        shares.tiled += rewrites.tiled ? 1 : 0;
        shares.appended += rewrites.appended ? 1 : 0;
        shares.narrowed += rewrites.narrowed ? 1 : 0;
        shares.fused += rewrites.fused ? 1 : 0;
    }
    for (double* share :
         {&shares.specialised, &shares.verbatim, &shares.tiled, &shares.appended, &shares.narrowed, &shares.fused})
        *share /= count;
    if (count != usual_count) {
        MESSAGE(fmt::format(
            "specialised {:.2f}, verbatim {:.2f}, fused {:.2f}, tiled {:.2f}, appended {:.2f}, narrowed {:.2f}",
            shares.specialised, shares.verbatim, shares.fused, shares.tiled, shares.appended, shares.narrowed));
    }
    // The shares of a few seeds are a matter of chance.
    constexpr std::uint32_t long_run = 500;
    if ((first != 0 || count != usual_count) && count < long_run) return;
    CHECK(shares.specialised >= least.specialised);
    CHECK(shares.verbatim >= least.verbatim);
    CHECK(shares.tiled >= least.tiled);
    CHECK(shares.appended >= least.appended);
    CHECK(shares.narrowed >= least.narrowed);
    CHECK(shares.fused >= least.fused);
}

}  // namespace weft::test
