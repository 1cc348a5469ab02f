#include "optimize/passes/tolerance.h"

#include <algorithm>

#include "graph/values/functions.h"
#include "optimize/driver/storage.h"

namespace weft {
namespace {

constexpr double promised_error = 2.0 / 255;
constexpr double float_floor = least_flatness;
/// The sRGB curve is this steep at black.
constexpr double steepest_srgb_slope = 12.92;
/// Encoding to sRGB turns a float's tolerance into at most this much of one for integers.
constexpr double srgb_share = 0.85;

double tolerance_for_float(const ir::Estimate& value) {
    const auto at = [&](double size) {
        if (std::isinf(size)) return value.error.relative;
        return (value.error.absolute + value.error.relative * size) / (float_floor + size);
    };
    return std::max(at(value.range.least_magnitude()), at(value.range.magnitude()));
}

/// All the channels must be measured in one way, since a reader may add up their errors.
double flat_tolerance(std::span<const ir::Estimate> channels, Format format, double flatness) {
    ir::Error worst;
    for (std::size_t i = 0; i < channels.size() && info(format).bits.at(i) > 0; ++i) {
        worst.absolute = std::max(worst.absolute, channels[i].error.absolute);
        worst.relative = std::max(worst.relative, channels[i].error.relative);
    }
    return worst.absolute / flatness + worst.relative;
}

constexpr double least_bound = 1024;

constexpr Function bound_of_size{"bound of size", 1, 1, [](const double* in, double* out) {
                                     const double size = std::isnan(in[0]) ? ir::infinity : std::abs(in[0]);
                                     out[0] = least_bound;
                                     while (out[0] < size) out[0] *= 64;
                                 }};

}  // namespace

double tolerance_of_result(Format format, bool linear, double brightest) {
    switch (info(format).encoding) {
        case Encoding::floating: return promised_error / (float_floor + std::max(brightest, 1.0));
        case Encoding::unorm: return promised_error / (linear ? steepest_srgb_slope : 1);
        // An sRGB image that is not shown as such is decoded, which makes its brightest steps over twice as large.
        case Encoding::srgb: return promised_error / (linear ? 1 : 2.3);
        case Encoding::unsigned_integer:
        case Encoding::signed_integer:
        case Encoding::depth: break;
    }
    return 0;
}

ir::Error unit_error(Format format) {
    if (info(format).encoding == Encoding::floating) return {float_floor, 1, false};
    // The line 0.6 + 2v lies above the slope of sRGB's decoding.
    return info(format).encoding == Encoding::srgb ? ir::Error{0.6, 2, false} : ir::Error{1, 0, false};
}

double tolerance_needed(std::span<const ir::Estimate> channels, Format format, double flatness) {
    const Encoding encoding = info(format).encoding;
    double needed = 0;
    for (std::size_t i = 0; i < channels.size(); ++i) {
        if (info(format).bits.at(i) == 0) continue;
        const auto& [range, error] = channels[i];
        // An integer format clamps, so an error above 1 cannot show. Alpha is never encoded.
        const bool is_plain = encoding == Encoding::unorm || (encoding == Encoding::srgb && i == 3);
        needed = std::max(needed,
                          is_plain ? error.absolute + error.relative * std::min(range.magnitude(), 1.0)
                                   : tolerance_for_float(channels[i]) * (encoding == Encoding::srgb ? srgb_share : 1));
    }
    return encoding == Encoding::floating ? std::min(needed, flat_tolerance(channels, format, flatness)) : needed;
}

double room_before_rounding(double tolerance, Format format) {
    const double step = step_of(format);
    if (info(format).encoding == Encoding::floating) return std::max(tolerance - step, 0.0);
    return std::min(tolerance, std::floor(tolerance / step + negligible_share_of_step) * step);
}

ir::Range narrowest_live_range() { return ir::Range::between(-least_bound, least_bound); }

ir::Range fix_live_range(Formulas& formulas, const ir::Node& parameter) {
    const double bound = formulas.fix(formulas.apply(bound_of_size, std::array{parameter.scalar()}).front());
    return ir::Range::between(-bound, bound);
}

}  // namespace weft
