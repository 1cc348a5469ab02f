#include "optimize/driver/storage.h"

#include <algorithm>

#include "optimize/kernel/interpret.h"

namespace weft {
namespace {

using ir::Op;
using ir::Range;

constexpr double least_normal = 0x1p-14;

double missing_channel(std::size_t channel) { return channel == 3 ? 1 : 0; }

/// Every driver stores a number as one of the format's values on either side of it.
Range enclosing_steps(const Range& written, Format format) {
    const double step = step_of(format);
    if (info(format).encoding != Encoding::floating) {
        const double low = written.may_be_nan ? 0 : std::clamp(written.low - step, 0.0, 1.0);
        return Range::between(low, written.may_be_nan ? 1 : std::clamp(written.high + step, 0.0, 1.0));
    }
    if (format == Format::r11g11b10f)
        return {0, written.high < 0x1p15 ? std::max(written.high, least_normal) * 2 : ir::infinity, written.may_be_nan};
    const auto raised = [&](double end) {
        if (end <= 0) return std::min(std::max(end, -0x1p15) * (1 - step) + step * least_normal, 0.0);
        return end < 0x1p15 ? end * (1 + step) + step * least_normal : ir::infinity;
    };
    return step == 0 ? written : Range{-raised(-written.low), raised(written.high), written.may_be_nan};
}

Range stored_range(const Range& written, Format format, std::size_t channel, const DriverModel& driver) {
    if (is_depth(format) || info(format).bits.at(channel) == 0) return ranges_of(format).at(channel);
    if (written == Range::exactly(0) || written == Range::exactly(1)) return written;
    if (info(format).encoding == Encoding::srgb) return ranges_of(format).at(channel);
    // Only a flat colour is worth measuring the driver for.
    const bool is_flat = written.is_finite() && written.high - written.low < 0x1p-14;
    const bool has_fine_steps = format != Format::r11g11b10f && format != Format::rgb10_a2;
    if (const auto rule = is_flat && has_fine_steps ? driver.store_rule(format) : std::nullopt) {
        const auto low = stored_value(written.low, {format, *rule}, channel);
        if (low && std::isfinite(*low) && low == stored_value(written.high, {format, *rule}, channel))
            return Range::exactly(*low);
    }
    return enclosing_steps(written, format);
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

ir::ChannelRanges stored_ranges(const ir::ChannelRanges& written, Format format, const DriverModel& driver) {
    ir::ChannelRanges ranges;
    for (std::size_t i = 0; i < ranges.size(); ++i) ranges[i] = stored_range(written[i], format, i, driver);
    return ranges;
}

Rgba cleared_color(const std::array<Scalar, 4>& color, Format format, const DriverModel& driver) {
    Rgba given{};
    std::ranges::transform(color, given.begin(), &Scalar::value);
    return driver.cleared(format, given);
}

ir::ChannelRanges cleared_ranges(const std::array<Scalar, 4>& color, Format format, const DriverModel& driver) {
    ir::ChannelRanges ranges = ranges_of(format);
    if (fastest_pace(color) != Pace::constant || info(format).encoding == Encoding::srgb) return ranges;
    const Rgba stored = cleared_color(color, format, driver);
    for (std::size_t i = 0; i < ranges.size(); ++i) {
        if (std::isfinite(stored.at(i))) ranges.at(i) = Range::exactly(stored.at(i));
    }
    return ranges;
}

std::optional<double> stored_value(double value, const StoreTarget& target, std::size_t channel) {
    ir::Code code;
    const ir::Ref input = code.leaf(Op::input, ScalarType::float32, 0, {});
    const ir::Ref stored = Storage(code).store({input, input, input, input}, target).at(channel);
    ir::Values values(code.size());
    const bool ran = interpret(
        code, live_nodes(code, {stored}), [&](const ir::Node&) { return value; }, values);
    return ran ? std::optional(values[stored]) : std::nullopt;
}

double step_of(Format format) {
    if (is_integer(format)) return 1;
    int bits = 32;
    for (const int some : info(format).bits) bits = some > 0 ? std::min(bits, some) : bits;
    if (bits == 32) return 0;
    if (info(format).encoding != Encoding::floating) return 1.0 / ((1 << bits) - 1);
    return std::ldexp(1.0, bits == 16 ? -10 : 5 - bits);
}

ir::Color for_image_store(Storage& storage, ir::Color color, Format format, const DriverModel& driver) {
    const std::optional<ImageStore> way = driver.image_store(format);
    if (way == ImageStore::rounded_first)
        return storage.store(color, {format, driver.store_rule(format).value_or(StoreRule::nearest)});
    if (way != ImageStore::clamped_first) return color;
    ir::Code& code = storage.code();
    for (ir::Ref& channel : color) channel = code.make(Op::clamp, {channel, code.constant(0), code.constant(1)});
    return color;
}

ir::Color Storage::store(const ir::Color& color, const StoreTarget& target) {
    ir::Color stored;
    for (std::size_t i = 0; i < stored.size(); ++i) stored.at(i) = store(color.at(i), target, i);
    return stored;
}

ir::Ref Storage::store(ir::Ref value, const StoreTarget& target, std::size_t channel) {
    const Encoding encoding = info(target.format).encoding;
    const int bits = info(target.format).bits.at(channel);
    if (bits == 0) return code_.constant(missing_channel(channel));
    const bool is_in_every_format = code_.value_of(value) == 0 || code_.value_of(value) == 1;
    if (is_in_every_format || exact_.contains({value, encoding, bits})) return value;
    const ir::Ref stored = bits == 32                    ? code_.opaque(value)
                           : encoding == Encoding::unorm ? to_unorm(value, bits, target.rule)
                                                         : to_small_float(value, bits, target);
    note_exact(stored, target.format, channel);
    return stored;
}

void Storage::note_exact(ir::Ref value, Format format, std::size_t channel) {
    exact_.emplace(value, info(format).encoding, info(format).bits[channel]);
}

/// Gives a size below which the value can only be 0. A byte times a constant is never a subnormal half float.
double Storage::least_nonzero(ir::Ref value) const {
    const ir::Node& node = code_[value];
    if (exact_.contains({value, Encoding::unorm, 8})) return 1.0 / 256;
    if (node.op == Op::opaque) return least_nonzero(node.operands[0]);
    if (node.op == Op::truncate_bits) return least_nonzero(node.operands[0]) / 2;
    if (node.op == Op::multiply && code_[node.operands[1]].op == Op::constant) {
        return least_nonzero(node.operands[0]) * code_[node.operands[1]].range.least_magnitude();
    }
    return node.range.least_magnitude();
}

ir::Ref Storage::times(ir::Ref value, double factor) {
    return code_.make(Op::multiply, {value, code_.constant(factor)});
}

ir::Ref Storage::plus(ir::Ref value, double term) { return code_.make(Op::add, {value, code_.constant(term)}); }

ir::Ref Storage::to_unorm(ir::Ref value, int bits, StoreRule rule) {
    // Were the driver to merge these multiplications with those around them, ties would go the other way.
    ir::Ref clamped = code_.make(Op::clamp, {value, code_.constant(0), code_.constant(1)});
    if (clamped == value) clamped = code_.make(Op::fence, {value});
    const double steps = (1 << bits) - 1;
    if (rule == StoreRule::four_guard_bits)
        return bits == 8 ? to_byte_with_guard_bits(clamped) : to_word_with_guard_bits(clamped);
    if (rule != StoreRule::top_of_16_bits || bits == 16) {
        return code_.make(Op::fence, {code_.make(Op::round_unorm, {clamped, code_.constant(steps)})});
    }
    const ir::Ref wide = code_.make(Op::round_even, {times(clamped, 65535)});
    const auto floor = [&](ir::Ref x) { return code_.make(Op::floor, {x}); };
    // Two bits are too few to be cut off the top, so they are rounded from the top fourteen.
    const ir::Ref level =
        bits == 2 ? floor(plus(times(floor(times(wide, 0.25)), 3 * 0x1p-14), 0.5)) : floor(times(wide, 1.0 / 64));
    return code_.make(Op::fence, {times(level, 1 / steps)});
}

/// With floor() this would take several times as long. Adding a power of two fixes where the fraction's bits lie, so a
/// mask can drop them.
ir::Ref Storage::to_byte_with_guard_bits(ir::Ref clamped) {
    const auto without = [&](ir::Ref value, int bits) {
        return code_.make(Op::truncate_bits, {value, code_.constant(bits)});
    };
    const ir::Ref twelve_bits_above_1 = without(plus(clamped, 1), 11);
    const ir::Ref level_above_256 = without(plus(times(twelve_bits_above_1, 255), 1.5 - 0x1p-13), 15);
    // A read gives the float nearest to level / 255. So does 3 * level * (1 / 765), though level * (1 / 255) does not.
    const ir::Ref tripled = code_.make(Op::saturate, {plus(times(level_above_256, 3.0 / 1024), -0.75)});
    return code_.make(Op::saturate, {times(tripled, 1024.0 / 765)});
}

ir::Ref Storage::to_word_with_guard_bits(ir::Ref clamped) {
    const auto floor = [&](ir::Ref value) { return code_.make(Op::floor, {value}); };
    const ir::Ref wide = floor(times(clamped, 0x1p20));
    const ir::Ref sixteenths = code_.make(Op::subtract, {wide, floor(times(wide, 0x1p-16))});
    const ir::Ref level = floor(times(plus(sixteenths, 7), 1.0 / 16));
    // This gives the float nearest to level / 65535.
    const ir::Ref rough = code_.make(Op::saturate, {times(level, 1.0 / 65535)});
    return code_.make(Op::saturate, {times(code_.make(Op::add, {level, rough}), 0x1p-16)});
}

ir::Ref Storage::to_small_float(ir::Ref value, int bits, const StoreTarget& target) {
    // All have five bits of exponent. Only a half float has a sign.
    const bool is_signed = bits == 16;
    const int fraction_bits = bits - (is_signed ? 6 : 5);
    const double least = std::ldexp(least_normal, -fraction_bits);
    const double top_step = std::ldexp(0x1p15, -fraction_bits);
    const double largest = 0x1p16 - top_step;
    const bool truncates = target.rule == StoreRule::toward_zero;
    const auto less = [&](ir::Ref a, double b) {
        return code_.make(Op::less, ScalarType::boolean, {a, code_.constant(b)});
    };

    if (!is_signed) {
        // A driver that saw the same value twice would take this for a `max`, which turns a NaN into 0.
        const ir::Ref kept = code_[value].range.may_be_nan ? code_.alias(value, 0) : value;
        value = code_.select(less(value, 0), code_.constant(0), kept);
    }
    const ir::Ref size = code_.make(Op::abs, {value});
    ir::Ref rounded =
        code_.make(truncates ? Op::truncate_bits : Op::round_bits, {value, code_.constant(23 - fraction_bits)});
    if (target.exact_subnormals && least_nonzero(value) < least_normal) {
        // Truncating twice is the same as truncating once, but rounding twice is not.
        rounded = truncates
                      ? times(code_.make(Op::trunc, {times(rounded, 1 / least)}), least)
                      : code_.select(less(size, least_normal),
                                     times(code_.make(Op::round_even, {times(value, 1 / least)}), least), rounded);
    }
    if (code_[value].range.within(-largest, largest)) return rounded;
    // What is too large rounds to infinity, or truncates to the largest. A NaN or an infinity stays what it is.
    if (!truncates) return code_.select(less(size, largest + top_step / 2), rounded, times(value, 0x1p120));
    const ir::Ref limited = code_.make(Op::clamp, {rounded, code_.constant(-largest), code_.constant(largest)});
    return code_.select(less(size, std::numeric_limits<float>::max()), limited, value);
}

}  // namespace weft
