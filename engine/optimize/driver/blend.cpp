#include "optimize/driver/storage.h"

namespace weft {
namespace {

using ir::Op;

constexpr std::size_t alpha = 3;

bool picks(const BlendEquation& equation) { return equation.op == BlendOp::min || equation.op == BlendOp::max; }

bool multiplies(const BlendEquation& equation) {
    return !picks(equation) && (is_product(equation.src) || is_product(equation.dst));
}

struct Blender {
    ir::Code& code;
    BlendRule rule;
    ir::Color source;
    ir::Color destination;
    ir::Color constant;
    BlendMode mode;
    bool has_alpha;

    ir::Ref factor(BlendFactor kind, std::size_t channel) const {
        using enum BlendFactor;
        const auto one_minus = [&](BlendFactor plain) {
            return code.make(Op::subtract, {code.constant(1), factor(plain, channel)});
        };
        switch (kind) {
            case zero: return code.constant(0);
            case one: return code.constant(1);
            case src_color: return source.at(channel);
            case dst_color: return destination.at(channel);
            case constant_color: return constant.at(channel);
            case src_alpha: return source[alpha];
            case dst_alpha: return destination[alpha];
            case constant_alpha: return constant[alpha];
            case one_minus_src_color: return one_minus(src_color);
            case one_minus_dst_color: return one_minus(dst_color);
            case one_minus_constant_color: return one_minus(constant_color);
            case one_minus_src_alpha: return one_minus(src_alpha);
            case one_minus_dst_alpha: return one_minus(dst_alpha);
            case one_minus_constant_alpha: return one_minus(constant_alpha);
        }
        return code.constant(0);
    }

    /// A factor of `zero` leaves out its term, even if that is not finite. llvmpipe can do that only for a whole
    /// vector, and otherwise multiplies, which makes a NaN of an infinity.
    ir::Ref zero_term(ir::Ref value, BlendFactor BlendEquation::*side) const {
        const auto is_zero = [&](const BlendEquation& equation) {
            return !picks(equation) && equation.*side == BlendFactor::zero;
        };
        const bool is_left_out =
            rule != BlendRule::floats || !has_alpha || (is_zero(mode.color) && is_zero(mode.alpha));
        if (is_left_out || code[value].range.is_finite()) return code.constant(0);
        return code.opaque(code.make(Op::multiply, {value, code.parameter({0}, ScalarType::float32)}));
    }

    ir::Ref term(ir::Ref value, const BlendEquation& equation, BlendFactor BlendEquation::*side,
                 std::size_t channel) const {
        const BlendFactor kind = equation.*side;
        if (kind == BlendFactor::zero) return zero_term(value, side);
        if (kind == BlendFactor::one) return value;
        if (rule == BlendRule::byte_products) return byte_product(value, factor(kind, channel));
        // The driver would otherwise merge this product into the sum, factor it out, or cancel it against the other.
        return code.alias(code.make(Op::multiply, {value, factor(kind, channel)}), side == &BlendEquation::src ? 0 : 1);
    }

    /// For a product p of bytes, this gives (p + p / 256 + 128) / 256 in integers.
    ir::Ref byte_product(ir::Ref a, ir::Ref b) const {
        const auto times = [&](ir::Ref x, double by) { return code.make(Op::multiply, {x, code.constant(by)}); };
        const auto byte = [&](ir::Ref x) { return code.make(Op::round_even, {times(x, 255)}); };
        const auto high_byte = [&](ir::Ref x) { return code.make(Op::floor, {times(x, 1.0 / 256)}); };
        const ir::Ref product = code.make(Op::multiply, {byte(a), byte(b)});
        const ir::Ref sum = code.make(Op::add, {code.make(Op::add, {product, high_byte(product)}), code.constant(128)});
        return times(high_byte(sum), 1.0 / 255);
    }

    /// Where either is a NaN, llvmpipe keeps the destination, but a shader's `min` and `max` give the other.
    ir::Ref pick(BlendOp op, ir::Ref from, ir::Ref to) const {
        const bool is_min = op == BlendOp::min;
        if (rule != BlendRule::floats || !code[to].range.may_be_nan)
            return code.make(is_min ? Op::min : Op::max, {from, to});
        const ir::Ref replaces = code.make(Op::less, ScalarType::boolean, {is_min ? from : to, is_min ? to : from});
        return code.select(replaces, from, code.alias(to, 0));
    }

    ir::Ref apply(std::size_t channel) const {
        const BlendEquation& equation = channel == alpha ? mode.alpha : mode.color;
        const ir::Ref from = source.at(channel);
        const ir::Ref to = destination.at(channel);
        if (picks(equation)) return pick(equation.op, from, to);
        const ir::Ref first = term(from, equation, &BlendEquation::src, channel);
        const ir::Ref second = term(to, equation, &BlendEquation::dst, channel);
        if (equation.op == BlendOp::reverse_subtract) return code.make(Op::subtract, {second, first});
        return code.make(equation.op == BlendOp::add ? Op::add : Op::subtract, {first, second});
    }
};

}  // namespace

bool multiplies(const BlendMode& mode) { return multiplies(mode.color) || multiplies(mode.alpha); }

ir::Color blend(Storage& storage, const BlendMode& mode, BlendRule rule, const StoreTarget& target,
                BlendInputs inputs) {
    // The blend unit works on numbers as wide as the target's, with an alpha even if the target has none.
    const Format wide = info(target.format).widened;
    if (info(target.format).encoding == Encoding::unorm || rule == BlendRule::rounded_source) {
        inputs.source = storage.store(inputs.source, {wide, target.rule});
        inputs.constant = storage.store(inputs.constant, {wide, target.rule});
    } else {
        for (ir::Ref& channel : inputs.source) channel = storage.code().opaque(channel);
    }
    const Blender blender{storage.code(),
                          rule,
                          inputs.source,
                          inputs.destination,
                          inputs.constant,
                          mode,
                          channel_count(target.format) == 4};
    ir::Color blended;
    for (std::size_t i = 0; i < blended.size(); ++i) blended.at(i) = blender.apply(i);
    return rule == BlendRule::rounded_source ? storage.store(blended, {wide, StoreRule::nearest}) : blended;
}

}  // namespace weft
