#include "optimize/kernel/error_analysis.h"

#include <algorithm>

#include <fmt/core.h>

namespace weft::ir {
namespace {

constexpr double brightest_color = 16;
constexpr double largest_varying = 1024;
/// With this much error in its operand, a periodic function would show a pattern of the driver's rounding.
constexpr double chaotic_error = 0x1p-9;

/// This is relative to the largest value that a pixel has. The far corners of the full-screen triangle have twice that.
constexpr double interpolation_error = 0x1p-22;

Range limited(const Range& range, double limit) {
    return Range::between(std::clamp(range.low, -limit, limit), std::clamp(range.high, -limit, limit));
}

/// A Trace holds the estimates of a kernel's nodes, which an analysis fills in order.
class Trace {
public:
    Trace(const Kernel& kernel, const LiveRanges& live_ranges)
        : kernel_(kernel), live_ranges_(live_ranges), estimates_(kernel.code.size()) {}

    Estimate& operator[](Ref ref) { return estimates_[ref]; }

    /// Gives the node its range, and returns the estimates of its operands.
    std::vector<Estimate> visit(Ref ref) {
        const Node& node = kernel_.code[ref];
        std::vector<Estimate> operands;
        operands.reserve(node.operands.size());
        for (const Ref operand : node.operands) operands.push_back(estimates_[operand]);
        estimates_[ref].range = usual_range(node, operands);
        return operands;
    }

    OutputErrors outputs() const {
        OutputErrors all;
        for (const auto& [r, g, b, a] : kernel_.results.colors) {
            all.push_back({estimates_[r], estimates_[g], estimates_[b], estimates_[a]});
        }
        return all;
    }

private:
    Range usual_range(const Node& node, Estimates operands) const {
        if (node.op == Op::channel) return usual_color(node.range);
        if (node.op == Op::input) return limited(node.range, largest_varying);
        if (node.op == Op::parameter && node.pace != Pace::constant) {
            const Range live = live_ranges_(node);
            return Range::between(std::max(live.low, node.range.low), std::min(live.high, node.range.high));
        }
        const OpKind kind = info(node.op).kind;
        if (kind == OpKind::leaf || kind == OpKind::loop || kind == OpKind::read) return node.range;
        const auto is_constant = [&](Ref operand) { return kernel_.code[operand].op == Op::constant; };
        if (std::ranges::all_of(node.operands, is_constant)) return node.range;
        Range range = range_of(node, operands);
        const double sign = sign_of_scaled_square(node);
        if (sign > 0) range.low = std::max(range.low, 0.0);
        if (sign < 0) range.high = std::min(range.high, 0.0);
        return range;
    }

    /// Gaussians are written as `exp(-0.5 * x * x)`, where ranges alone miss the square. This gives 0 for other nodes.
    double sign_of_scaled_square(const Node& node) const {
        if (node.op != Op::multiply || node.type != ScalarType::float32) return 0;
        const Node& scaled = kernel_.code[node.operands[0]];
        if (scaled.operands.empty() || scaled.operands.back() != node.operands[1]) {
            const bool is_swapped = scaled.op == Op::multiply && scaled.operands[0] == node.operands[1];
            return is_swapped ? sign_of(scaled.operands[1]) : 0;
        }
        return scaled.op == Op::negate ? -1 : scaled.op == Op::multiply ? sign_of(scaled.operands[0]) : 0;
    }

    double sign_of(Ref ref) const {
        const Range& range = estimates_[ref].range;
        return range.low > 0 ? 1 : range.high < 0 ? -1 : 0;
    }

    const Kernel& kernel_;
    const LiveRanges& live_ranges_;
    IdVector<Estimate, Node> estimates_;
};

/// GLSL leaves these undefined for some operands, and a driver's answer then depends on which operands it knows.
bool may_be_undefined(const Code& code, const Node& node, Estimates x, const Range& result) {
    const auto is_texel = [&](std::size_t operand) { return code[node.operands[operand]].op == Op::channel; };
    if (node.op == Op::lookup) return !x[0].range.within(0, static_cast<double>(x.size() - 2));
    // A `clamp` is a `max` and then a `min`, unless the driver knows one of its bounds.
    if (node.op == Op::clamp && x[1].range.high > x[2].range.low && !(is_texel(1) && is_texel(2))) return true;
    if (node.type == ScalarType::float32) return !result.is_finite();
    switch (node.op) {
        case Op::divide: return x[1].range.contains(0);
        case Op::remainder: return x[0].range.low < 0 || x[1].range.low <= 0;
        case Op::shift_left:
        case Op::shift_right: return !x[1].range.within(0, 31);
        default: return false;
    }
}

bool is_periodic(Op op) {
    return op == Op::fract || op == Op::mod || op == Op::floor || op == Op::sin || op == Op::cos || op == Op::tan;
}

/// Scales a weighed read's error to what one of its channels can hold. Texels of both signs can cancel.
Error error_of_channel(const Error& of_read, const Range& range) {
    if (of_read.is_zero()) return {};
    if (range.low >= 0) return {of_read.absolute * range.magnitude(), of_read.relative, false};
    return {2 * (of_read.absolute + of_read.relative) * range.magnitude(), 0, false};
}

class RewriteAnalysis {
public:
    RewriteAnalysis(const Kernel& kernel, std::span<const Reads> reads, const LiveRanges& live_ranges,
                    const Liberties& liberties)
        : code_(kernel.code),
          reads_(reads),
          liberties_(liberties),
          grids_(find_grids(kernel)),
          trace_(kernel, live_ranges) {
        const Refs live = live_nodes(kernel);
        for (const Ref ref : live) {
            if (code_[ref].op != Op::divide)
                not_only_divided_.insert(code_[ref].operands.begin(), code_[ref].operands.end());
        }
        for (const Ref ref : live) trace_[ref].error = error_of(ref);
        result_.outputs = trace_.outputs();
        // Ranges make much of a division by what is seldom small, as in turning a colour into a hue.
        if (result_.chaotic) result_.chaotic = magnifies_rounding(kernel);
    }

    RewriteError result() && { return std::move(result_); }

private:
    Error error_of(Ref ref) {
        const Node& node = code_[ref];
        const std::vector<Estimate> operands = trace_.visit(ref);
        if (node.op == Op::texcoord && liberties_.computes_texcoord) return {interpolation_error, 0, false};
        switch (info(node.op).kind) {
            case OpKind::leaf: return node.error;
            case OpKind::read:
                if (const auto weighed = liberties_.weighed_reads.find(ref); weighed != liberties_.weighed_reads.end())
                    return liberties_.bounds_weights_by_range ? weighed->second.by_range : weighed->second.by_result;
                check_coordinates(node, operands);
                return {};
            case OpKind::channel:
                // The usual range will not do here, since one star among dark texels would show in its neighbours.
                if (operands[0].error.absolute > 0 && std::isinf(node.range.magnitude()))
                    give_up("a last-bit difference could give weight to a texel of any brightness");
                return error_of_channel(operands[0].error, trace_[ref].range);
            case OpKind::loop: return {};
            default: break;
        }
        if (may_be_undefined(code_, node, operands, trace_[ref].range) || overflows_integer(node, operands[0].range)) {
            give_up(fmt::format("its `{}` may be undefined for some pixels", info(node.op).name));
        }
        if (may_jump(node.op, node.type, operands) && !has_certain_floor(node)) {
            give_up(fmt::format("a last-bit difference could tip its `{}`", info(node.op).name));
        }
        if (node.op == Op::fract && has_certain_floor(node))
            trace_[ref].range = grids_[node.operands[0]].value_or(Grid{}).certain_fraction().value_or(node.range);
        if (is_periodic(node.op) && !(operands[0].bound() < chaotic_error)) result_.chaotic = true;
        if (node.op == Op::reinterpret && !operands[0].error.same_bits) result_.chaotic = true;
        // Whole and half numbers, such as pixels' coordinates, are added and multiplied with no rounding.
        const bool fits = trace_[ref].range.magnitude() < 0x1p23;
        const bool is_exact = node.type != ScalarType::float32 || (fits && grids_[ref] && grids_[ref]->error == 0);
        if (is_exact) return {};
        Error error = total_error(node.op, operands, trace_[ref].range);
        if (is_lone_difference(ref, operands)) error.absolute = 0;
        if (!error.is_zero() && may_be_interpolated(node)) {
            error = {error.absolute + interpolation_error * trace_[ref].range.magnitude(), error.relative, false};
        }
        return error;
    }

    /// A difference of two texels that is only divided has no third term to be regrouped with.
    bool is_lone_difference(Ref ref, Estimates operands) const {
        const Node& node = code_[ref];
        const auto is_texel = [&](Ref operand) { return code_[operand].op == Op::channel; };
        return node.op == Op::subtract && !not_only_divided_.contains(ref) &&
               std::ranges::all_of(node.operands, is_texel) && operands[0].error.is_zero() &&
               operands[1].error.is_zero();
    }

    bool may_be_interpolated(const Node& node) const {
        const auto has = [&](auto is_kind) {
            return std::ranges::any_of(node.operands, [&](Ref operand) { return is_kind(code_[operand].op); });
        };
        return may_move_to_vertices(node.op) && has(is_varying) && !has([](Op op) { return op == Op::channel; });
    }

    bool overflows_integer(const Node& node, const Range& operand) const {
        if (node.op != Op::convert || code_[node.operands[0]].type != ScalarType::float32) return false;
        const Range fits = Range::of_type(node.type);
        return !operand.within(fits.low, fits.high);
    }

    bool has_certain_floor(const Node& node) const {
        const bool rounds_to_whole = node.op == Op::floor || node.op == Op::trunc || node.op == Op::ceil ||
                                     node.op == Op::convert || node.op == Op::fract;
        const std::optional<Grid>& grid = grids_[node.operands[0]];
        return rounds_to_whole && grid && grid->error > 0 && grid->certain_fraction();
    }

    /// A filter's weights have only about eight bits, so they jump as the choice of a nearest texel does.
    void check_coordinates(const Node& read, Estimates operands) {
        const Reads& reads = reads_[texture_of(code_, read)];
        if (reads.on_centres && (read.op == Op::sample || read.op == Op::sample_offset)) return;
        if (std::ranges::all_of(operands, [](const Estimate& operand) { return operand.error.same_bits; })) return;
        give_up("a last-bit difference could change which texels it reads");
    }

    void give_up(std::string reason) {
        if (!result_.unbounded) result_.unbounded = std::move(reason);
    }

    const Code& code_;
    std::span<const Reads> reads_;
    const Liberties& liberties_;
    Grids grids_;
    Trace trace_;
    std::set<Ref> not_only_divided_;
    RewriteError result_;
};

}  // namespace

Range usual_color(const Range& range) {
    const double low = std::isfinite(range.low) ? range.low : std::min(range.high, 0.0);
    return Range::between(low, std::isfinite(range.high) ? range.high : std::max(low, brightest_color));
}

RewriteError rewrite_error(const Kernel& kernel, std::span<const Reads> reads, const LiveRanges& live_ranges,
                           const Liberties& liberties) {
    return RewriteAnalysis(kernel, reads, live_ranges, liberties).result();
}

std::optional<OutputErrors> propagate_error(const Kernel& kernel, std::uint32_t texture, const Error& error,
                                            const LiveRanges& live_ranges) {
    const Code& code = kernel.code;
    const Refs live = live_nodes(kernel);
    Trace trace(kernel, live_ranges);
    const auto is_affected = [&](Ref ref) { return !trace[ref].error.is_zero(); };
    for (const Ref ref : live) {
        const Node& node = code[ref];
        std::vector<Estimate> operands = trace.visit(ref);
        if (node.op == Op::texture && node.index == texture) trace[ref].error = error;
        if (std::ranges::none_of(node.operands, is_affected)) continue;

        const OpKind kind = info(node.op).kind;
        if (kind == OpKind::read || kind == OpKind::channel) {
            if (node.op == Op::sample_shadow || std::ranges::any_of(std::span(node.operands).subspan(1), is_affected)) {
                return std::nullopt;
            }
            trace[ref].error = operands[0].error;
            continue;
        }
        // The error is not small here, so any jump may be crossed, whatever the ranges say.
        const Range range = trace[ref].range;
        trace[ref].error = inherited_error(node.op, operands, range);
        for (Estimate& operand : operands) operand.range = {};
        if (kind == OpKind::loop || !range.is_finite() || may_jump(node.op, node.type, operands)) return std::nullopt;
    }
    const auto goes_round = [&](Ref ref) { return code[ref].op == Op::carried && is_affected(code.next(ref)); };
    return std::ranges::any_of(live, goes_round) ? std::nullopt : std::optional(trace.outputs());
}

}  // namespace weft::ir
