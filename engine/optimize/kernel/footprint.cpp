#include "optimize/kernel/footprint.h"

#include <algorithm>

#include "base/reversed.h"

namespace weft::ir {
namespace {

/// A read between texels must be this near to where it is taken to be, in texels.
constexpr double most_drift = 1.0 / 256;
/// A tile's block covers whole texels, so past this it would have too many pixels to compile quickly.
constexpr int most_magnification = 4;

std::optional<double> scale_of(const Kernel& kernel, const Node& read) {
    const Extent size = kernel.textures[texture_of(kernel.code, read)].size;
    const Extent target = kernel.raster.target;
    if (size == Extent{2 * target.width, 2 * target.height}) return 2;
    for (int factor = 1; factor <= most_magnification; ++factor) {
        if (target == Extent{factor * size.width, factor * size.height}) return 1.0 / factor;
    }
    return std::nullopt;
}

Position position_of(const Kernel& kernel, const Grids& grids, const Node& read, bool is_row) {
    const Extent size = kernel.textures[texture_of(kernel.code, read)].size;
    return {grids[read.operands[is_row ? 2 : 1]], true, is_row ? size.height : size.width, kernel.raster.target};
}

/// Gives the offset of a `texelFetch` along one axis. Past the edge its result is undefined, so unless the offset is 0
/// the shader must clamp the coordinate on that side.
std::optional<int> fetch_offset(const Code& code, const Grids& grids, Ref at, Extent size, bool is_row) {
    const int side = is_row ? size.height : size.width;
    // In a verbatim kernel, the texture's size is worked out from a uniform.
    const auto is = [&](Ref ref, int value) {
        const std::optional<Grid>& grid = grids[ref];
        return grid && grid->x == 0 && grid->y == 0 && grid->stride == 0 && grid->offset == value;
    };
    bool has_floor = false;
    bool has_ceiling = false;
    while (true) {
        const Node& node = code[at];
        const Refs& x = node.operands;
        const bool raises = (node.op == Op::max || node.op == Op::clamp) && is(x[1], 0);
        const bool lowers = (node.op == Op::min || node.op == Op::clamp) && is(x.back(), side - 1);
        if (node.op == Op::clamp ? !(raises && lowers) : !(raises || lowers)) break;
        has_floor |= raises;
        has_ceiling |= lowers;
        at = x[0];
    }
    const std::optional<int> offset = Position(grids[at], false, side, size).offset(is_row);
    return offset && (*offset >= 0 || has_floor) && (*offset <= 0 || has_ceiling) ? offset : std::nullopt;
}

/// Gives a read as a tap if it is of one texel.
std::optional<Tap> tap_on_centre(const Kernel& kernel, const Grids& grids, const Node& read) {
    const Code& code = kernel.code;
    if (read.op != Op::sample && read.op != Op::sample_offset && read.op != Op::fetch) return std::nullopt;
    const std::optional<double> scale = scale_of(kernel, read);
    if (scale != 1 && (scale != 2 || read.op == Op::fetch)) return std::nullopt;
    Tap tap{.scale = scale.value_or(1), .is_clamped = read.op == Op::fetch};
    for (const bool is_row : {false, true}) {
        const std::optional<int> offset =
            tap.is_clamped ? fetch_offset(code, grids, read.operands[is_row ? 2 : 1], kernel.raster.target, is_row)
                           : position_of(kernel, grids, read, is_row).offset(is_row, static_cast<int>(tap.scale));
        const std::optional<double> shift =
            read.op == Op::sample_offset ? code.value_of(read.operands[is_row ? 4 : 3]) : 0;
        // OpenGL promises no longer shifts than these, and leaves the others undefined.
        if (!offset || !shift || *shift < -8 || *shift > 7) return std::nullopt;
        tap.offset.at(is_row ? 1 : 0) = *offset + *shift;
    }
    return tap;
}

/// Tells whether the weights along an axis are further than `drift` from a tie between two 256ths, for every pixel.
bool is_off_ties(double scale, double offset, double drift) {
    for (int pixel = 0; pixel < most_magnification; ++pixel) {
        const double weight = 256 * (scale * pixel + offset);
        if (std::abs(weight - std::round(weight)) + 256 * drift >= 0.5) return false;
    }
    return true;
}

std::optional<Weighable> tap_between_texels(const Kernel& kernel, const Grids& grids, const Node& read) {
    const std::optional<double> scale = read.op == Op::sample ? scale_of(kernel, read) : std::nullopt;
    if (!scale) return std::nullopt;
    const auto [width, height] = kernel.raster.target;
    constexpr Error of_weighing{0, 0x1p-21, false};
    Weighable weighed{{.scale = *scale}, {of_weighing, of_weighing}};
    for (const bool is_row : {false, true}) {
        const std::optional<Grid> texels = position_of(kernel, grids, read, is_row).texels();
        if (!texels || texels->stride != 0 || !(std::abs(texels->offset) < 0x1p16)) return std::nullopt;
        // Taps that were meant to coincide then do.
        // Eighths and thirds are all multiples of 1/24.
        const double plain = std::round(24 * texels->offset) / 24;
        const double offset = std::abs(plain - texels->offset) <= texels->error ? plain : texels->offset;
        const double drift = texels->error + std::abs(offset - texels->offset) +
                             std::abs(texels->x - (is_row ? 0 : *scale)) * width +
                             std::abs(texels->y - (is_row ? *scale : 0)) * height;
        if (!(drift <= most_drift)) return std::nullopt;
        weighed.tap.offset.at(is_row ? 1 : 0) = offset;
        // The rasteriser rounds a varying too, and the filter rounds as it turns the coordinate into texels.
        const double side = *scale * (is_row ? height : width);
        weighed.has_certain_byte_weights &= is_off_ties(*scale, offset, drift + 0x1p-22 * side);
        // The author's text and a rewritten one may drift opposite ways. That moves weight from one texel to the other,
        // which is a share of the result unless a texel had no weight.
        double least_weight = 1;
        for (int pixel = 0; pixel < most_magnification; ++pixel)
            least_weight =
                std::min(least_weight, std::abs(std::remainder(weighed.tap.place(is_row ? 1 : 0, pixel), 1)));
        weighed.error.by_range.absolute += 2 * drift;
        if (least_weight > 0) {
            weighed.error.by_result.relative += 2 * drift / least_weight;
        } else {
            weighed.error.by_result.absolute += 2 * drift;
        }
    }
    return weighed;
}

/// This has the grids of a kernel for each Phase that has been asked for.
using PhaseGrids = std::map<std::array<int, 3>, Grids>;

/// Gives a read as a tap if it finds the centre of the texel that a larger image's pixel lies in, or of one near it:
/// `(floor(v_texcoord * size) + 0.5) / size`. That is no linear function of the pixel, but it is one in each phase.
std::optional<Tap> tap_on_enlarged_centre(const Kernel& kernel, const Grids& grids, const Node& read,
                                          PhaseGrids& phases) {
    const double scale = read.op == Op::sample ? scale_of(kernel, read).value_or(1) : 1;
    if (scale >= 1 || !position_of(kernel, grids, read, false).is_centre() ||
        !position_of(kernel, grids, read, true).is_centre())
        return std::nullopt;
    const auto period = static_cast<int>(std::lround(1 / scale));
    Tap tap{.scale = scale, .is_floored = true};
    for (int phase = 0; phase < period * period; ++phase) {
        const std::array pixel{phase % period, phase / period};
        const auto [known, is_new] = phases.try_emplace({period, pixel[0], pixel[1]});
        if (is_new) known->second = find_grids(kernel, {period, pixel[0], pixel[1]});
        for (const int axis : {0, 1}) {
            const std::optional<int> offset = position_of(kernel, known->second, read, axis == 1).offset(axis == 1);
            if (offset && phase == 0) tap.offset.at(axis) = *offset;
            if (offset != tap.place(axis, pixel.at(axis))) return std::nullopt;
        }
    }
    return tap;
}

std::optional<Tap> tap_of(const Kernel& kernel, const Grids& grids, const Node& read, PhaseGrids& phases) {
    if (read.may_weigh_texels) {
        const std::optional<Weighable> weighed = tap_between_texels(kernel, grids, read);
        return weighed ? std::optional(weighed->tap) : std::nullopt;
    }
    const std::optional<Tap> tap = tap_on_centre(kernel, grids, read);
    return tap ? tap : tap_on_enlarged_centre(kernel, grids, read, phases);
}

}  // namespace

double Tap::place(int axis, int pixel) const {
    // Thirds are not exact, but three of them must come to a whole texel.
    const double exact = std::round(0x1p32 * (scale * pixel + offset.at(axis))) / 0x1p32;
    return is_floored ? std::floor(exact) : exact;
}

Footprint find_footprint(const Kernel& kernel) {
    const Code& code = kernel.code;
    const Grids grids = find_grids(kernel);
    IdVector<bool, Node> needed(code.size());
    needed[kernel.results.discarded] = true;
    for (const Color& color : kernel.results.colors) {
        for (const Ref channel : color) needed[channel] = true;
    }
    const Refs live = live_nodes(kernel);
    // A loop's next values come after their users, so they are all taken to be needed.
    for (const Ref ref : live) {
        if (code[ref].op == Op::carried) needed[code.next(ref)] = true;
    }
    Footprint footprint;
    PhaseGrids phases;
    for (const Ref ref : reversed(live)) {
        if (!needed[ref]) continue;
        footprint.nodes.push_back(ref);
        if (const std::optional<Tap> tap = tap_of(kernel, grids, code[ref], phases)) {
            footprint.taps[ref] = *tap;
        } else {
            for (const Ref operand : code[ref].operands) needed[operand] = true;
        }
    }
    std::ranges::reverse(footprint.nodes);
    return footprint;
}

bool has_op(const Code& code, const Refs& nodes, Op op) {
    return std::ranges::any_of(nodes, [&](Ref ref) { return code[ref].op == op; });
}

std::map<Ref, Weighable> find_weighable_reads(const Kernel& kernel) {
    const Grids grids = find_grids(kernel);
    std::map<Ref, Weighable> reads;
    for (const Ref ref : live_nodes(kernel)) {
        const Node& node = kernel.code[ref];
        if (tap_on_centre(kernel, grids, node)) continue;
        if (const std::optional<Weighable> weighed = tap_between_texels(kernel, grids, node)) reads[ref] = *weighed;
    }
    return reads;
}

}  // namespace weft::ir
