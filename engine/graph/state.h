#pragma once

#include <array>
#include <compare>
#include <optional>

/// These types describe fixed-function state, for both a Graph and a Plan.
namespace weft {

enum class Filter { linear, nearest, mipmap };
enum class Wrap { clamp, repeat, mirror, border };
enum class Compare { never, less, equal, less_equal, greater, not_equal, greater_equal, always };

/// Wraps holds the Wrap of each axis of a texture.
struct Wraps {
    Wrap s, t, r;

    // NOLINTNEXTLINE(google-explicit-constructor): one Wrap stands for that Wrap on every axis.
    constexpr Wraps(Wrap all = Wrap::clamp) : s(all), t(all), r(all) {}
    constexpr Wraps(Wrap across, Wrap up, Wrap through = Wrap::clamp) : s(across), t(up), r(through) {}

    bool contains(Wrap wrap) const { return s == wrap || t == wrap || r == wrap; }
    auto operator<=>(const Wraps&) const = default;
};

/// The channels are doubles, which hold every value of the integer formats.
using BorderColor = std::array<double, 4>;

struct Sampling {
    Filter filter = Filter::linear;
    Wraps wrap;
    std::optional<Compare> compare;
    BorderColor border{};
    int anisotropy = 1;
    /// The shader can reach the levels that passes wrote, and none are generated.
    bool written_levels = false;
    bool magnifies_nearest = false;  ///< With `Filter::mipmap`, this makes magnified texels squares.

    bool operator==(const Sampling&) const = default;
};

enum class BlendFactor {
    zero,
    one,
    src_color,
    one_minus_src_color,
    dst_color,
    one_minus_dst_color,
    src_alpha,
    one_minus_src_alpha,
    dst_alpha,
    one_minus_dst_alpha,
    constant_color,
    one_minus_constant_color,
    constant_alpha,
    one_minus_constant_alpha
};
enum class BlendOp { add, subtract, reverse_subtract, min, max };

/// By default it replaces what the target held.
struct BlendEquation {
    BlendFactor src = BlendFactor::one;
    BlendFactor dst = BlendFactor::zero;
    BlendOp op = BlendOp::add;

    auto operator<=>(const BlendEquation&) const = default;
};

struct BlendMode {
    BlendEquation color;
    BlendEquation alpha;

    bool enabled() const { return *this != BlendMode{}; }
    auto operator<=>(const BlendMode&) const = default;
};

enum class StencilOp { keep, zero, replace, increment, increment_wrap, decrement, decrement_wrap, invert };

/// A StencilMode is one face's stencil state, but for its reference, which is a value.
struct StencilMode {
    Compare test = Compare::always;
    int read_mask = 255;
    int write_mask = 255;
    StencilOp fail = StencilOp::keep;
    StencilOp depth_fail = StencilOp::keep;
    StencilOp pass = StencilOp::keep;

    bool writes() const {
        return write_mask != 0 && (fail != StencilOp::keep || depth_fail != StencilOp::keep || pass != StencilOp::keep);
    }
    bool operator==(const StencilMode&) const = default;
};

/// A plan never has `material`: it culls `back`, and marks the calls that are double-sided.
enum class Cull { none, back, front, material };
enum class FrontFace { ccw, cw };
enum class PolygonMode { fill, line, point };

/// A ColorMask says whether red, green, blue and alpha are written.
using ColorMask = std::array<bool, 4>;
inline constexpr ColorMask all_channels{true, true, true, true};

}  // namespace weft
