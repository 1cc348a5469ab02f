#include "optimize/blend.h"

namespace weft {
namespace {

using ir::Op;

constexpr std::size_t alpha = 3;

bool multiplies(const BlendEquation& equation) {
    return equation.op < BlendOp::min && std::max(equation.src, equation.dst) > BlendFactor::one;
}

bool uses_constant(const BlendEquation& equation) {
    return equation.op < BlendOp::min && std::max(equation.src, equation.dst) >= BlendFactor::constant_color;
}

/// llvmpipe blends a lone channel by other arithmetic.
bool rounds_products(Format format, const DriverTraits& driver) {
    return driver.arithmetic == Arithmetic::llvmpipe && (format == Format::rgba8 || format == Format::rg8);
}

struct Blender {
    ir::Code& code;
    bool in_bytes;
    ir::Color source;
    ir::Color destination;
    ir::Color constant;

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
            default: return one_minus(static_cast<BlendFactor>(static_cast<int>(kind) - 1));
        }
    }

    /// A factor of `zero` leaves out its term, even if that is not finite.
    ir::Ref term(ir::Ref value, BlendFactor kind, std::size_t channel) const {
        if (kind == BlendFactor::zero) return code.constant(0);
        if (in_bytes && kind != BlendFactor::one) return byte_product(value, factor(kind, channel));
        return code.make(Op::multiply, {value, factor(kind, channel)});
    }

    /// For a product p of bytes, (p + p / 256 + 128) / 256 in integers.
    ir::Ref byte_product(ir::Ref a, ir::Ref b) const {
        const auto times = [&](ir::Ref x, double by) { return code.make(Op::multiply, {x, code.constant(by)}); };
        const auto byte = [&](ir::Ref x) { return code.make(Op::round_even, {times(x, 255)}); };
        const auto high_byte = [&](ir::Ref x) { return code.make(Op::floor, {times(x, 1.0 / 256)}); };
        const ir::Ref product = code.make(Op::multiply, {byte(a), byte(b)});
        const ir::Ref sum = code.make(Op::add, {code.make(Op::add, {product, high_byte(product)}), code.constant(128)});
        return times(high_byte(sum), 1.0 / 255);
    }

    ir::Ref apply(const BlendEquation& equation, std::size_t channel) const {
        const ir::Ref from = source.at(channel);
        const ir::Ref to = destination.at(channel);
        if (equation.op >= BlendOp::min) return code.make(equation.op == BlendOp::min ? Op::min : Op::max, {from, to});
        const ir::Ref first = term(from, equation.src, channel);
        const ir::Ref second = term(to, equation.dst, channel);
        if (equation.op == BlendOp::reverse_subtract) return code.make(Op::subtract, {second, first});
        return code.make(equation.op == BlendOp::add ? Op::add : Op::subtract, {first, second});
    }
};

}  // namespace

double blend_error(const BlendMode& mode, Format format, const DriverTraits& driver) {
    const int bits = info(format).bits[0];
    if (!mode.enabled() || rounds_products(format, driver) || bits == 32) return 0;
    const bool has_products = multiplies(mode.color) || multiplies(mode.alpha);
    if (info(format).encoding == Encoding::floating) {
        const bool is_exact =
            driver.arithmetic == Arithmetic::llvmpipe || (driver.arithmetic == Arithmetic::nvidia && !has_products);
        return is_exact ? 0 : 0x1p-10;
    }
    if (format == Format::rgb10_a2) return ir::infinity;
    if (driver.arithmetic == Arithmetic::nvidia && !uses_constant(mode.color) && !uses_constant(mode.alpha)) return 0;
    return has_products ? 2.0 / ((1 << bits) - 1) : 0;
}

ir::Color blend(Storage& storage, const RasterState& state, Format format, ir::Color source,
                const ir::Color& destination) {
    if (!state.blend.enabled()) return source;
    ir::Code& code = storage.code();
    ir::Color constant;
    for (std::size_t i = 0; i < constant.size(); ++i)
        constant.at(i) = code.uniform(state.blend_constant.at(i), ScalarType::float32);
    const bool as_nvidia = storage.driver().arithmetic == Arithmetic::nvidia;
    if (info(format).encoding == Encoding::unorm || as_nvidia) {
        // The blend unit works on numbers as wide as the target's, with an alpha even if the target has none.
        source = storage.store(source, info(format).widened, 0);
        constant = storage.store(constant, info(format).widened, 0);
    }
    const Blender blender{code, rounds_products(format, storage.driver()), source, destination, constant};
    ir::Color blended;
    for (std::size_t i = 0; i < blended.size(); ++i) {
        blended.at(i) = blender.apply(i == alpha ? state.blend.alpha : state.blend.color, i);
    }
    constexpr DriverTraits to_nearest{.half_rounding = Rounding::nearest_even, .arithmetic = Arithmetic::unknown};
    return as_nvidia ? Storage(code, to_nearest).store(blended, info(format).widened, 0) : blended;
}

}  // namespace weft
