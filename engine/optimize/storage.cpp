#include "optimize/storage.h"

namespace weft {
namespace {

using ir::Op;
using ir::Range;

constexpr double least_normal = 0x1p-14;
/// An error below this moves a byte of the result in too few pixels to count.
constexpr double harmless_error = 0x1p-11;

double missing_channel(std::size_t channel) { return channel == 3 ? 1 : 0; }

Range stored_range(const Range& written, Format format, std::size_t channel, const DriverTraits& driver) {
    const FormatInfo& facts = info(format);
    const Range any = ranges_of(format)[channel];
    if (facts.encoding == Encoding::depth || facts.bits[channel] == 0 || !written.is_finite()) return any;
    if (written == Range::exactly(0) || written == Range::exactly(1)) return written;
    if (facts.encoding == Encoding::srgb || format == Format::r11g11b10f || format == Format::rgb10_a2) return any;

    ir::Code code;
    Storage storage(code, driver);
    // Drivers differ on ties, and may not round a clear as they do a draw.
    const double doubt = facts.encoding == Encoding::unorm ? 0x1p-20 : 0;
    const auto stored = [&](double value) {
        return code.value_of(storage.store(code.constant(value), format, channel, ir::infinity));
    };
    const auto low = stored(written.low - doubt);
    const auto high = stored(written.high + doubt);
    return low && high ? Range::between(*low, *high) : any;
}

}  // namespace

ir::ChannelRanges ranges_of(Format format) {
    ir::ChannelRanges ranges;
    for (std::size_t i = 0; i < ranges.size(); ++i) {
        if (info(format).bits[i] == 0) {
            ranges[i] = Range::exactly(missing_channel(i));
        } else if (info(format).encoding != Encoding::floating) {
            ranges[i] = Range::between(0, 1);
        }
    }
    return ranges;
}

ir::ChannelRanges stored_ranges(const ir::ChannelRanges& written, Format format, const DriverTraits& driver) {
    ir::ChannelRanges ranges;
    for (std::size_t i = 0; i < ranges.size(); ++i) ranges[i] = stored_range(written[i], format, i, driver);
    return ranges;
}

bool can_imitate(Format format, const DriverTraits& driver) {
    if (format == Format::r11g11b10f || format == Format::rgb10_a2) return driver.arithmetic == Arithmetic::llvmpipe;
    return info(format).encoding == Encoding::unorm || info(format).encoding == Encoding::floating;
}

ir::Color Storage::store(const ir::Color& color, Format format, double gain) {
    ir::Color stored;
    for (std::size_t i = 0; i < stored.size(); ++i) stored[i] = store(color[i], format, i, gain);
    return stored;
}

ir::Ref Storage::store(ir::Ref value, Format format, std::size_t channel, double gain) {
    const Encoding encoding = info(format).encoding;
    const int bits = info(format).bits[channel];
    if (bits == 0) return code_.constant(missing_channel(channel), ScalarType::float32, true);
    if (bits == 32 || exact_.contains({value, encoding, bits})) return value;
    const ir::Ref stored = encoding == Encoding::unorm ? to_unorm(value, bits) : to_small_float(value, bits, gain);
    note_exact(stored, format, channel);
    return stored;
}

void Storage::note_exact(ir::Ref value, Format format, std::size_t channel) {
    exact_.emplace(value, info(format).encoding, info(format).bits[channel]);
}

ir::Ref Storage::times(ir::Ref value, double factor) {
    return code_.make(Op::multiply, {value, code_.constant(factor)});
}

ir::Ref Storage::plus(ir::Ref value, double term) { return code_.make(Op::add, {value, code_.constant(term)}); }

ir::Ref Storage::to_unorm(ir::Ref value, int bits) {
    // Were the driver to merge these multiplications with those around them, ties would go the other way.
    ir::Ref clamped = code_.make(Op::clamp, {value, code_.constant(0), code_.constant(1)});
    if (clamped == value) clamped = code_.make(Op::fence, {value});
    const double steps = (1 << bits) - 1;
    if (driver_.arithmetic == Arithmetic::nvidia) return bits == 8 ? to_nvidia_byte(clamped) : to_nvidia_word(clamped);
    if (bits != 10 || driver_.arithmetic != Arithmetic::llvmpipe) {
        return code_.make(Op::fence, {code_.make(Op::round_unorm, {clamped, code_.constant(steps)})});
    }
    // It rounds to 16 bits, and keeps the top 10.
    const ir::Ref wide = code_.make(Op::round_even, {times(clamped, 65535)});
    return code_.make(Op::fence, {times(code_.make(Op::floor, {times(wide, 1.0 / 64)}), 1 / steps)});
}

/// With floor() this would take several times as long. Adding a power of two fixes where the fraction's bits lie, so a
/// mask can drop them.
ir::Ref Storage::to_nvidia_byte(ir::Ref clamped) {
    const auto without = [&](ir::Ref value, int bits) {
        return code_.make(Op::truncate_bits, {value, code_.constant(bits)});
    };
    const ir::Ref twelve_bits_above_1 = without(plus(clamped, 1), 11);
    const ir::Ref level_above_256 = without(plus(times(twelve_bits_above_1, 255), 1.5 - 0x1p-13), 15);
    // A read gives the float nearest to level / 255. So does 3 * level * (1 / 765), though level * (1 / 255) does not.
    const ir::Ref tripled = code_.make(Op::saturate, {plus(times(level_above_256, 3.0 / 1024), -0.75)});
    return code_.make(Op::saturate, {times(tripled, 1024.0 / 765)});
}

ir::Ref Storage::to_nvidia_word(ir::Ref clamped) {
    const auto floor = [&](ir::Ref value) { return code_.make(Op::floor, {value}); };
    const ir::Ref wide = floor(times(clamped, 0x1p20));
    const ir::Ref sixteenths = code_.make(Op::subtract, {wide, floor(times(wide, 0x1p-16))});
    const ir::Ref level = floor(times(plus(sixteenths, 7), 1.0 / 16));
    // The float nearest to level / 65535.
    const ir::Ref rough = code_.make(Op::saturate, {times(level, 1.0 / 65535)});
    return code_.make(Op::saturate, {times(code_.make(Op::add, {level, rough}), 0x1p-16)});
}

ir::Ref Storage::to_small_float(ir::Ref value, int bits, double gain) {
    // All have five bits of exponent. Only a half float has a sign.
    const bool is_signed = bits == 16;
    const int fraction_bits = bits - (is_signed ? 6 : 5);
    const double least = std::ldexp(least_normal, -fraction_bits);
    const double top_step = std::ldexp(0x1p15, -fraction_bits);
    const double largest = 0x1p16 - top_step;
    const bool truncates = !is_signed || driver_.half_rounding == Rounding::toward_zero;
    const auto less = [&](ir::Ref a, double b) {
        return code_.make(Op::less, ScalarType::boolean, {a, code_.constant(b)});
    };

    if (!is_signed) value = code_.select(less(value, 0), code_.constant(0), value);
    const ir::Ref size = code_.make(Op::abs, {value});
    ir::Ref rounded =
        code_.make(truncates ? Op::truncate_bits : Op::round_bits, {value, code_.constant(23 - fraction_bits)});
    if (!(gain * least < harmless_error)) {
        const ir::Ref steps = code_.make(truncates ? Op::trunc : Op::round_even, {times(value, 1 / least)});
        rounded = code_.select(less(size, least_normal), times(steps, least), rounded);
    }
    if (code_[value].range.within(-largest, largest)) return rounded;
    // What is too large rounds to infinity, or truncates to the largest. A NaN or an infinity stays what it is.
    if (!truncates) return code_.select(less(size, largest + top_step / 2), rounded, times(value, 0x1p120));
    const ir::Ref limited = code_.make(Op::clamp, {rounded, code_.constant(-largest), code_.constant(largest)});
    return code_.select(less(size, std::numeric_limits<float>::max()), limited, value);
}

}  // namespace weft
