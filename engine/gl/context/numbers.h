#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>

#include "graph/values/formulas.h"

/// These functions convert a frame's numbers to the types that OpenGL takes.
namespace weft::opengl {

/// Returns the nearest value that the type holds, or 0 for NaN.
template <class Integer = int>
Integer saturate(double value) {
    using Limits = std::numeric_limits<Integer>;
    return std::isnan(value) ? 0 : static_cast<Integer>(std::clamp<double>(value, Limits::min(), Limits::max()));
}

template <std::size_t size>
std::array<float, size> floats(const std::array<Scalar, size>& scalars, const Numbers& numbers) {
    std::array<float, size> values{};
    for (std::size_t i = 0; i < size; ++i) values[i] = static_cast<float>(numbers[scalars[i]]);
    return values;
}

/// A clear value is kept in doubles, since a float cannot hold every integer of 32 bits.
using ClearValue = std::array<double, 4>;

inline ClearValue clear_value(const std::array<Scalar, 4>& scalars, const Numbers& numbers) {
    return {numbers[scalars[0]], numbers[scalars[1]], numbers[scalars[2]], numbers[scalars[3]]};
}

/// Converts each channel to a float, or to the nearest integer that has that many bits.
template <class Channel>
std::array<Channel, 4> channels_as(const std::array<double, 4>& color, int bits = 32) {
    std::array<Channel, 4> channels{};
    for (std::size_t i = 0; i < channels.size(); ++i) {
        if constexpr (std::numeric_limits<Channel>::is_integer) {
            channels[i] = saturate<Channel>(std::min(std::floor(color[i]), std::ldexp(1.0, bits) - 1));
        } else {
            channels[i] = static_cast<Channel>(color[i]);
        }
    }
    return channels;
}

/// Unlike ==, it takes a NaN to equal itself, and tells 0 from -0.
inline bool same_bits(double a, double b) { return std::bit_cast<std::uint64_t>(a) == std::bit_cast<std::uint64_t>(b); }

/// Makes `values` this frame's, and returns whether they were not.
inline bool refresh(std::vector<double>& values, const Scalars& scalars, const Numbers& numbers) {
    bool changed = values.size() != scalars.size();
    if (changed) values.resize(scalars.size());
    for (std::size_t i = 0; i < scalars.size(); ++i) {
        const double value = numbers[scalars[i]];
        changed |= !same_bits(values[i], value);
        values[i] = value;
    }
    return changed;
}

}  // namespace weft::opengl
