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
