#include "optimize/driver/experiments.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <random>

#include "optimize/driver/filtering.h"
#include "optimize/driver/storage.h"
#include "optimize/kernel/interpret.h"

namespace weft {
namespace {

constexpr std::size_t pixels_in_experiment = 256;

/// Gives colours on which the rules differ: ties, numbers just beside them, and numbers that no format holds.
std::vector<Rgba> awkward_colors(Format format, std::uint32_t seed) {
    std::minstd_rand random(seed);
    const auto below = [&](unsigned count) { return static_cast<float>(random() % count); };
    const auto awkward = [&](std::size_t pixel, int bits) {
        const unsigned steps = (1U << std::clamp(bits, 1, 16)) - 1;
        switch (pixel % 8) {
            case 0: return (below(steps) + 0.5F) / static_cast<float>(steps);
            case 1: return (below(steps) + 0.5F + (below(65) - 32) / 256) / static_cast<float>(steps);
            case 2: return below(21) / 20;
            case 3: return below(257) / 256;
            case 4: return below(4096) / 4096;
            case 5: return std::ldexp(below(1 << 20) / (1 << 19) - 0.5F, static_cast<int>(below(48)) - 28);
            default: return below(1 << 20) / (1 << 20);
        }
    };
    std::vector<Rgba> colors(pixels_in_experiment);
    for (std::size_t pixel = 0; pixel < colors.size(); ++pixel) {
        for (std::size_t i = 0; i < 4; ++i) colors[pixel].at(i) = awkward(pixel, info(format).bits.at(i));
    }
    return colors;
}

Rgba grey(float level) { return {level, level, level, level}; }

/// Of all the products of two bytes, only a dozen round otherwise in llvmpipe's integers than in floats. This is one.
constexpr float telling_byte = 196.0F / 255;
constexpr float telling_factor = 188.0F / 255;

/// Adds the blends whose results depend on the last bit of the arithmetic, which few random colours do.
void add_telling_blends(Experiment& experiment) {
    const auto add = [&](const Rgba& under, const Rgba& over) {
        experiment.under.push_back(under);
        experiment.over.push_back(over);
    };
    for (const float factor : {telling_factor, 1 - telling_factor}) {
        add(grey(telling_byte), grey(factor));
        add(grey(factor), grey(telling_byte));
        add(grey(0), {telling_byte, telling_byte, telling_byte, factor});
        add(grey(telling_byte), grey(0));
    }
    // A third of each of these is a small float too, so a last bit decides what truncating it gives.
    for (const float level : {21.0F / 32, 27.0F / 32, 30.0F / 32}) {
        for (const float alpha : {1.0F / 3, 2.0F / 3}) add(grey(level), {0, 0, 0, alpha});
    }
}

Rgba telling_constant(const BlendMode& blend) {
    const std::array factors{blend.color.src, blend.color.dst, blend.alpha.src, blend.alpha.dst};
    const bool is_inverted = std::ranges::count(factors, BlendFactor::one_minus_constant_alpha) > 0;
    return {telling_factor, 1 - telling_factor, 1.25F, is_inverted ? 1 - telling_factor : telling_factor};
}

}  // namespace

Experiment store_experiment(Format format) {
    Experiment experiment{.format = format, .under = awkward_colors(format, 1)};
    // A driver that rounds twice moves the ties of a short channel by far less than one of its steps.
    if (info(format).bits[3] == 2) {
        for (const float tie : {1.0F / 6, 0.5F, 5.0F / 6}) {
            for (const float away : {-4, -2, -1, 1, 2, 4}) experiment.under.push_back(grey(tie + away * 0x1p-17F));
        }
    }
    return experiment;
}

Experiment extremes_experiment(Format format) {
    using Limits = std::numeric_limits<float>;
    Experiment experiment = store_experiment(format);
    for (const float x :
         {Limits::quiet_NaN(), -Limits::quiet_NaN(), Limits::infinity(), -Limits::infinity(), Limits::max()})
        experiment.under.push_back(grey(x));
    return experiment;
}

Experiment blend_experiment(Format format, const BlendMode& blend) {
    Experiment experiment{.format = format,
                          .under = awkward_colors(format, 1),
                          .over = awkward_colors(format, 2),
                          .blend = blend,
                          .blend_constant = telling_constant(blend)};
    // A colour that is blended with itself should stay what it is, so it shows the last bit of the arithmetic.
    for (std::size_t pixel = 3; pixel < pixels_in_experiment; pixel += 8) {
        std::copy_n(experiment.under[pixel].begin(), 3, experiment.over[pixel].begin());
        experiment.over[pixel][3] = experiment.over[pixel + 3][3];
    }
    add_telling_blends(experiment);
    // What a blend makes of huge numbers depends on when it overflows, which no picture relies on.
    for (std::vector<Rgba>* colors : {&experiment.under, &experiment.over}) {
        for (Rgba& color : *colors)
            std::ranges::transform(color, color.begin(), [](float x) { return std::clamp(x, -8.0F, 8.0F); });
    }
    return experiment;
}

Experiment filter_experiment(Format format, FilterRule rule) {
    Experiment experiment{
        .format = format, .under = {{0, 0, 0, 0}, {1, 1, 1, 1}}, .shading = Experiment::Shading::filter};
    // In a longer row, floats would show the rounding of their coordinates.
    if (rule == FilterRule::floats) return experiment;
    // Bytes that are 128 apart are weighed to a tie, going up and going down.
    for (const float level : {127, 255, 3, 131, 90, 91, 17, 202, 201, 64, 0, 39, 244, 116})
        experiment.under.push_back({level / 255, 1 - level / 255, level / 255, 1});
    return experiment;
}

std::vector<Rgba> predict(const Experiment& experiment, FilterRule rule) {
    const std::vector<Rgba>& row = experiment.under;
    std::vector<Rgba> colors(row.size(), {0, 0, 0, 1});
    for (std::size_t pixel = 0; pixel < row.size(); ++pixel) {
        for (int i = 0; i < channel_count(experiment.format); ++i) {
            ir::Code code;
            const Filtering filtering(code, rule);
            const auto texel = [&](std::size_t at) {
                return filtering.take(code.constant(row[std::min(at, row.size() - 1)].at(i)));
            };
            const ir::Ref weighed = filtering.weigh(texel(pixel), texel(pixel + 1), Experiment::filter_fraction);
            colors[pixel].at(i) = static_cast<float>(code[filtering.give(weighed)].value);
        }
    }
    return colors;
}

std::vector<Rgba> predict(const Experiment& experiment, StoreRule store_rule, BlendRule blend_rule) {
    ir::Code code;
    const auto inputs = [&](std::uint32_t first) {
        ir::Color color;
        for (std::uint32_t i = 0; i < 4; ++i)
            color.at(i) = code.leaf(ir::Op::input, ScalarType::float32, first + i, {});
        return color;
    };
    Storage storage(code);
    const StoreTarget target{experiment.format, store_rule};
    ir::Color result = storage.store(inputs(0), target);
    if (!experiment.over.empty()) {
        result =
            storage.store(blend(storage, experiment.blend, blend_rule, target, {inputs(4), result, inputs(8)}), target);
    }

    const ir::Refs nodes = live_nodes(code, {result.begin(), result.end()});
    ir::Values values(code.size());
    std::vector<Rgba> colors;
    for (std::size_t pixel = 0; pixel < experiment.under.size(); ++pixel) {
        const auto source = [&](const ir::Node& input) {
            const Rgba& color = input.index < 4   ? experiment.under[pixel]
                                : input.index < 8 ? experiment.over[pixel]
                                                  : experiment.blend_constant;
            return color.at(input.index % 4);
        };
        if (!interpret(code, nodes, source, values)) return {};
        std::ranges::transform(result, colors.emplace_back().begin(), [&](ir::Ref ref) { return values[ref]; });
    }
    return colors;
}

}  // namespace weft
