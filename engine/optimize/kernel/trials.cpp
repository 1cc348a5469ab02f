#include <algorithm>
#include <random>

#include "optimize/kernel/error_analysis.h"
#include "optimize/kernel/interpret.h"

namespace weft::ir {
namespace {

/// This bounds the time that one kernel takes, in nodes run.
constexpr std::size_t effort = 100'000;
/// A value counts as a tie if it is this near to one, relative to its size.
constexpr double tie_width = 0x1p-22;

/// A TrialPixel makes up the inputs of one pixel.
class TrialPixel {
public:
    TrialPixel(const Kernel& kernel, std::size_t number, std::minstd_rand& random)
        : kernel_(kernel), random_(random), is_flat_(number % 3 != 2) {
        for (double& level : color_) level = pick(256);
        if (number % 3 == 0) color_.fill(color_[0]);
        const auto [width, height] = kernel.raster.target;
        centre_ = {pick(width) + 0.5, pick(height) + 0.5};
        texcoord_ = {centre_[0] / width, centre_[1] / height};
    }

    double operator()(const Node& node) {
        if (node.op == Op::frag_coord) return centre_.at(node.index);
        if (node.op == Op::texcoord) return texcoord_.at(node.index);
        // People set uniforms to round numbers.
        const double value =
            node.op == Op::channel ? texel(node) : pick(9) / (node.type == ScalarType::float32 ? 4 : 1);
        return std::clamp(value, node.range.low, node.range.high);
    }

private:
    double pick(int count) { return static_cast<double>(random_() % static_cast<unsigned>(count)); }

    double texel(const Node& channel) {
        const Format format = kernel_.textures[texture_of(kernel_.code, channel)].format;
        return (is_flat_ ? color_.at(channel.index) : pick(256)) /
               (info(format).encoding == Encoding::unorm ? 255 : 256);
    }

    const Kernel& kernel_;
    std::minstd_rand& random_;
    bool is_flat_;
    std::array<double, 4> color_{};
    std::array<double, 2> centre_{};
    std::array<double, 2> texcoord_{};
};

}  // namespace

bool lands_on_ties(const Kernel& kernel, std::size_t location, double steps) {
    const Color& color = kernel.results.colors[location];
    const Refs nodes = live_nodes(kernel.code, {color.begin(), color.end()});
    const std::size_t trials = std::clamp<std::size_t>(effort / nodes.size(), 96, 384);
    const auto is_tie = [&](double value) {
        const double level = value * steps;
        return value > 0 && value < 1 && std::abs(level - std::floor(level) - 0.5) <= tie_width * level;
    };
    std::minstd_rand random(1);
    Values values(kernel.code.size());
    int tied_pixels = 0;
    for (std::size_t number = 0; number < trials; ++number) {
        if (!interpret(kernel.code, nodes, TrialPixel(kernel, number, random), values)) return true;
        // One tie may be chance.
        if (std::ranges::any_of(color, [&](Ref ref) { return is_tie(values[ref]); }) && ++tied_pixels > 1) return true;
    }
    return false;
}

bool magnifies_rounding(const Kernel& kernel) {
    constexpr std::size_t trials = 48;
    const Refs nodes = live_nodes(kernel);
    std::minstd_rand random(1);
    std::minstd_rand directions(2);
    const auto by_last_bit = [&](const Node& node, double value) {
        // A whole number is as a rule exact, and is what rounding functions give.
        if (node.type != ScalarType::float32 || info(node.op).kind != OpKind::arithmetic || value == std::round(value))
            return value;
        return value * (directions() % 2 == 0 ? 1 + 0x1p-23 : 1 - 0x1p-23);
    };
    Values plain(kernel.code.size());
    Values nudged(kernel.code.size());
    const auto differs = [&](Ref ref) {
        return std::abs(plain[ref] - nudged[ref]) > 0x1p-10 * (1 + std::abs(plain[ref]));
    };
    std::size_t changed_pixels = 0;
    for (std::size_t number = 0; number < trials; ++number) {
        std::minstd_rand same = random;
        if (!interpret(kernel.code, nodes, TrialPixel(kernel, number, random), plain)) return true;
        if (!interpret(kernel.code, nodes, TrialPixel(kernel, number, same), nudged, by_last_bit)) return true;
        // Every value is looked at, since a hash may only choose where to read, or show in few pixels.
        changed_pixels += std::ranges::any_of(nodes, differs) ? 1 : 0;
    }
    return changed_pixels > trials / 8;
}

}  // namespace weft::ir
