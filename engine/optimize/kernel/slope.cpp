#include "optimize/kernel/slope.h"

#include <algorithm>

namespace weft::ir {
namespace {

/// The smallest error that anything is asked about. A root is infinitely steep at 0, but not over this distance.
constexpr double least_error = 0x1p-24;

double times(double a, double b) { return a == 0 || b == 0 ? 0 : a * b; }

double least_magnitude(const Range& range) { return std::max({range.low, -range.high, 0.0}); }

/// Of x to that power.
double steepest(const Range& base, const Range& exponent) {
    const double nearest = std::max(least_magnitude(base), least_error);
    double slope = 0;
    for (const double power : {exponent.low, exponent.high}) {
        const double at = power < 1 ? nearest : std::max(base.magnitude(), nearest);
        slope = std::max(slope, times(exponent.magnitude(), std::pow(at, power - 1)));
    }
    return slope;
}

class Tracer {
public:
    Tracer(const Code& code, std::uint32_t texture) : code_(code), texture_(texture), slopes_(code.size()) {}

    double operator[](Ref ref) const { return slopes_[ref]; }

    void trace(Ref ref) {
        const Node& node = code_[ref];
        const bool touched = std::ranges::any_of(node.operands, [&](Ref operand) { return slopes_[operand] > 0; });
        if (node.op == Op::texture && node.index == texture_) slopes_[ref] = 1;
        if (touched) slopes_[ref] = derive(node);
    }

private:
    double derive(const Node& node) const {
        const auto slope = [&](std::size_t i) { return slopes_[node.operands[i]]; };
        const auto range = [&](std::size_t i) { return code_[node.operands[i]].range; };
        const auto of_product = [&](std::size_t a, std::size_t b) {
            return times(slope(a), range(b).magnitude()) + times(slope(b), range(a).magnitude());
        };
        const auto greatest_from = [&](std::size_t first) {
            double most = 0;
            for (std::size_t i = first; i < node.operands.size(); ++i) most = std::max(most, slope(i));
            return most;
        };
        if (is_read(node.op)) return greatest_from(1) == 0 && node.op != Op::sample_shadow ? slope(0) : infinity;
        switch (node.op) {
            case Op::channel:
            case Op::negate:
            case Op::abs:
            case Op::min:
            case Op::max:
            case Op::clamp:
            case Op::sin:
            case Op::cos:
            case Op::tanh: return greatest_from(0);
            case Op::add:
            case Op::subtract: return slope(0) + slope(1);
            case Op::multiply: return of_product(0, 1);
            case Op::divide:
                return times(slope(0) + times(slope(1), node.range.magnitude()), 1 / least_magnitude(range(1)));
            case Op::dot2:
            case Op::dot3:
            case Op::dot4: {
                const std::size_t count = node.operands.size() / 2;
                double total = 0;
                for (std::size_t i = 0; i < count; ++i) total += of_product(i, count + i);
                return total;
            }
            case Op::mix: {
                const auto at = [&](double t) {
                    return times(slope(0), std::abs(1 - t)) + times(slope(1), std::abs(t));
                };
                return std::max(at(range(2).low), at(range(2).high)) +
                       times(slope(2), range(0).magnitude() + range(1).magnitude());
            }
            case Op::smoothstep: {
                const double width = std::max({range(1).low - range(0).high, range(0).low - range(1).high, 0.0});
                return 1.5 * (slope(0) + slope(1) + slope(2)) / width;
            }
            case Op::sqrt: return times(slope(0), steepest(range(0), Range::exactly(0.5)));
            case Op::pow: return slope(1) > 0 ? infinity : times(slope(0), steepest(range(0), range(1)));
            case Op::exp:
            case Op::exp2: return times(slope(0), node.range.high);
            case Op::select: return slope(0) > 0 ? infinity : greatest_from(1);
            default: return infinity;
        }
    }

    const Code& code_;
    std::uint32_t texture_;
    IdVector<double, Node> slopes_;
};

}  // namespace

double slope_of(const Kernel& kernel, std::uint32_t texture) {
    Tracer tracer(kernel.code, texture);
    const Refs live = live_nodes(kernel);
    for (const Ref ref : live) tracer.trace(ref);
    // Nothing bounds what a loop makes of an error, or how often.
    const auto loops = [&](Ref ref) { return kernel.code[ref].op == Op::carried && tracer[kernel.code.next(ref)] > 0; };
    if (tracer[kernel.results.discarded] > 0 || std::ranges::any_of(live, loops)) return infinity;

    double slope = 0;
    for (const Color& color : kernel.results.colors) {
        for (const Ref channel : color) slope = std::max(slope, tracer[channel]);
    }
    return slope;
}

}  // namespace weft::ir
