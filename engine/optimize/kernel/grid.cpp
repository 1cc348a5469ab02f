#include "optimize/kernel/grid.h"

#include <algorithm>

namespace weft::ir {
namespace {

using Known = std::optional<Grid>;

constexpr double rounding = 0x1p-24;
/// Constants that are this close, relative to their size, differ only in how they were rounded.
constexpr double likeness = 8 * rounding;
/// Where nothing bounds k, it is assumed to stay within this. A tap that is further off is past the edge of most
/// images.
constexpr double usual_reach = 1024;
constexpr Grid any_integer{.stride = 1};

bool is_whole(double value) { return std::abs(value - std::round(value)) <= likeness * std::abs(value); }

/// Gives the longest stride that both are multiples of, unless it would be too fine to tell from rounding.
std::optional<double> common_stride(double a, double b) {
    const double longer = std::max(std::abs(a), std::abs(b));
    const double shorter = std::min(std::abs(a), std::abs(b));
    if (shorter <= longer * likeness) return longer;
    for (int parts = 1; parts <= 64; ++parts) {
        if (is_whole(longer / shorter * parts)) return shorter / parts;
    }
    return std::nullopt;
}

Known with_strides(Grid grid, std::initializer_list<double> strides) {
    for (const double stride : strides) {
        const auto common = common_stride(grid.stride, stride);
        if (!common) return std::nullopt;
        grid.stride = *common;
    }
    return grid;
}

Known scaled(const Known& a, double by) {
    if (!a) return a;
    return Grid{a->x * by, a->y * by, a->offset * by, std::abs(a->stride * by), std::abs(a->error * by)};
}

Known sum(const Known& a, const Known& b) {
    if (!a || !b) return std::nullopt;
    return with_strides({a->x + b->x, a->y + b->y, a->offset + b->offset, a->stride, a->error + b->error}, {b->stride});
}

/// Gives a grid that covers both.
Known either(const Known& a, const Known& b) {
    if (!a || !b) return std::nullopt;
    Grid both = *a;
    both.error = std::max(a->error, b->error);
    const auto gap = [](double p, double q) { return std::abs(p - q) <= likeness * std::abs(p) ? 0 : p - q; };
    return with_strides(both, {b->stride, gap(a->x, b->x), gap(a->y, b->y), gap(a->offset, b->offset)});
}

/// Gives the stride of a number that is a whole multiple of one.
std::optional<double> unit_of(const Known& a) {
    const Known multiple = a ? with_strides({.stride = a->stride}, {a->x, a->y, a->offset}) : a;
    return multiple ? std::optional(multiple->stride) : std::nullopt;
}

bool is_constant(const Known& a) { return a && a->x == 0 && a->y == 0 && a->stride == 0; }

Known product_of_multiples(const Known& a, const Known& b) {
    const auto p = unit_of(a);
    const auto q = unit_of(b);
    if (!a || !b || !p || !q) return std::nullopt;
    return Grid{.stride = *p * *q, .error = (a->error * *q + b->error * *p) * usual_reach};
}

/// Tells whether a number has the same fraction for every pixel, and on the same side of a whole number.
bool has_one_fraction(const Grid& a) {
    return is_whole(a.x) && is_whole(a.y) && is_whole(a.stride) && a.certain_fraction();
}

Known floored(const Known& a) {
    if (!a || !has_one_fraction(*a)) return any_integer;
    return Grid{std::round(a->x), std::round(a->y), std::floor(a->offset), std::round(a->stride)};
}

Known fraction_of(const Known& a) {
    if (!a || !has_one_fraction(*a) || a->stride != 0) return sum(a, any_integer);
    return sum(a, scaled(floored(a), -1));
}

class Finder {
public:
    Finder(const Kernel& kernel, const Phase& phase)
        : kernel_(kernel), phase_(phase), code_(kernel.code), raster_(kernel.raster), grids_(code_.size()) {}

    /// A loop's variables are taken to keep their first grids, which are then loosened until a round bears them out.
    Grids run() {
        const Refs live = live_nodes(kernel_);
        constexpr int most_loosenings = 8;
        for (int round = 0;; ++round) {
            bool changed = false;
            for (const Ref ref : live) {
                const Node& node = code_[ref];
                if (node.op != Op::carried) {
                    grids_[ref] = with_rounding(node, derive(node));
                    continue;
                }
                const Known loosened = round > most_loosenings ? Known{} : carry(ref, round == 0);
                changed |= round == 0 || !is_same(loosened, grids_[ref]);
                grids_[ref] = loosened;
            }
            if (!changed) return std::move(grids_);
        }
    }

private:
    static bool is_same(const Known& a, const Known& b) {
        return a && b ? std::abs(a->stride - b->stride) <= 1e-3 * a->stride : !a && !b;
    }

    Known carry(Ref ref, bool first) const {
        const Known start = grids_[code_[ref].operands[0]];
        if (first) return start;
        const Known next = grids_[code_.next(ref)];
        Known all = either(either(grids_[ref], start), next);
        // A sum gathers rounding with each round, of which there are seldom more than this.
        constexpr double usual_rounds = 32;
        if (all && all->error > 0 && start) all->error = start->error + usual_rounds * rounding * reach(*all, {});
        return all || code_[ref].type == ScalarType::float32 ? all : any_integer;
    }

    double reach(const Grid& grid, const Range& range) const {
        const double steps = std::min(usual_reach * grid.stride, std::max(1.0, 4 * std::abs(grid.offset)));
        return std::min(
            range.magnitude(),
            (std::abs(grid.x) * raster_.target.width + std::abs(grid.y) * raster_.target.height) / phase_.period +
                std::abs(grid.offset) + steps);
    }

    Known product(const Known& a, const Known& b) const {
        if (!is_constant(a)) return is_constant(b) ? product(b, a) : product_of_multiples(a, b);
        Known grid = scaled(b, a->offset);
        if (grid && b) grid->error += a->error * reach(*b, {});
        return grid;
    }

    Known quotient(const Known& a, const Known& b) const {
        if (!b || !is_constant(b) || std::abs(b->offset) <= b->error) return std::nullopt;
        // A driver may multiply by the reciprocal, so even `21.0 / 7.0` need not be whole.
        const double reciprocal = 1 / b->offset;
        const double rounded = std::abs(static_cast<float>(reciprocal) - reciprocal);
        return product(a, Grid{.offset = reciprocal, .error = b->error * reciprocal * reciprocal + rounded});
    }

    Known with_rounding(const Node& node, Known grid) const {
        if (node.type != ScalarType::float32) return grid ? grid : any_integer;
        if (!grid || node.op == Op::constant) return grid;
        const auto in_halves = [](double value) { return 2 * value == std::round(2 * value); };
        const double size = reach(*grid, node.range);
        const bool exact = grid->error == 0 && size < 0x1p22 && in_halves(grid->x) && in_halves(grid->y) &&
                           in_halves(grid->offset) && in_halves(grid->stride);
        if (!exact) grid->error += rounding * size;
        return grid;
    }

    Grid in_phase(const Grid& grid) const {
        return {grid.x * phase_.period, grid.y * phase_.period, grid.offset + grid.x * phase_.x + grid.y * phase_.y,
                grid.stride, grid.error};
    }

    Known of_plane(const std::optional<Plane>& plane) const {
        if (!plane || !raster_.viewport) return std::nullopt;
        const auto [left, bottom, width, height] = *raster_.viewport;
        const double x = plane->along_x / width;
        const double y = plane->along_y / height;
        const double error = rounding * (std::abs(plane->along_x) + std::abs(plane->along_y));
        return in_phase({x, y, plane->at_origin + x * (0.5 - left) + y * (0.5 - bottom), 0, error});
    }

    Known any_of(std::span<const Ref> choices) const {
        Known all = grids_[choices[0]];
        for (const Ref choice : choices.subspan(1)) all = either(all, grids_[choice]);
        return all;
    }

    Known derive(const Node& node) const {
        if (node.op == Op::constant) return Grid{.offset = node.value, .error = node.estimate().bound()};
        if (node.op == Op::parameter && node.pace == Pace::constant && std::isfinite(narrow(node.value, node.type)))
            return Grid{.offset = narrow(node.value, node.type)};
        if (node.op == Op::parameter && node.pace == Pace::with_size) return Grid{.offset = node.value};
        const auto operand = [&](std::size_t i) { return grids_[node.operands[i]]; };
        const bool is_float = node.type == ScalarType::float32;
        switch (node.op) {
            case Op::texcoord: return of_plane(node.index == 0 ? Plane{0, 1, 0} : Plane{0, 0, 1});
            case Op::input: return of_plane(kernel_.inputs[node.index].plane);
            case Op::frag_coord: return in_phase(node.index == 0 ? Grid{1, 0, 0.5} : Grid{0, 1, 0.5});
            case Op::opaque: return operand(0);
            case Op::negate: return scaled(operand(0), -1);
            case Op::add: return sum(operand(0), operand(1));
            case Op::subtract: return sum(operand(0), scaled(operand(1), -1));
            case Op::multiply: return product(operand(0), operand(1));
            case Op::fma: return sum(product(operand(0), operand(1)), operand(2));
            case Op::divide: return is_float ? quotient(operand(0), operand(1)) : Known{};
            case Op::abs: return either(operand(0), scaled(operand(0), -1));
            case Op::min:
            case Op::max:
            case Op::clamp: return any_of(node.operands);
            case Op::select:
            case Op::lookup:
            case Op::loop_result: return any_of(std::span(node.operands).subspan(1));
            default: return derive_whole(node);
        }
    }

    /// This handles the operations that round to whole numbers, or take them away.
    Known derive_whole(const Node& node) const {
        if (node.operands.empty()) return std::nullopt;
        const Known a = grids_[node.operands[0]];
        const Node& first = code_[node.operands[0]];
        switch (node.op) {
            case Op::convert:
                if (first.type == ScalarType::int32 && node.type == ScalarType::float32) return a;
                // An unsigned number may have wrapped.
                if (first.type != ScalarType::float32) return first.range.within(0, 0x1p24) ? a : any_integer;
                [[fallthrough]];
            case Op::trunc: return first.range.low >= 0 ? floored(a) : any_integer;
            case Op::floor: return floored(a);
            case Op::round:
            case Op::round_even:
            case Op::ceil:
            case Op::sign:
            case Op::step: return any_integer;
            case Op::fract: return fraction_of(a);
            case Op::mod: return sum(a, product(grids_[node.operands[1]], any_integer));
            default: return std::nullopt;
        }
    }

    const Kernel& kernel_;
    const Phase phase_;
    const Code& code_;
    const Raster& raster_;
    Grids grids_;
};

}  // namespace

std::optional<Range> Grid::certain_fraction() const {
    // From pixel to pixel, the number moves by multiples of one of a few equal parts of 1.
    constexpr int most_parts = 16;
    for (int parts = 1; parts <= most_parts; ++parts) {
        if (!is_whole(parts * x) || !is_whole(parts * y) || !is_whole(parts * stride)) continue;
        const double least = (parts * offset - std::floor(parts * offset)) / parts;
        const Range range = Range::between(least - 4 * error, least + 1 - 1.0 / parts + 4 * error);
        return (error == 0 || range.low > 0) && range.high < 1 ? std::optional(range) : std::nullopt;
    }
    return std::nullopt;
}

Grids find_grids(const Kernel& kernel, const Phase& phase) { return Finder(kernel, phase).run(); }

}  // namespace weft::ir
