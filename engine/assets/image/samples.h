#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <type_traits>

#include <Imath/half.h>

#include "weft/image.h"

/// These are the C++ types of an image's samples.
namespace weft {

/// Calls `work` with a value of the C++ type that holds one sample.
template <class Work>
void with_sample_type(SampleType type, Work work) {
    switch (type) {
        case SampleType::uint8: return work(std::uint8_t{});
        case SampleType::uint16: return work(std::uint16_t{});
        case SampleType::float16: return work(Imath::half{});
        case SampleType::float32: return work(float{});
    }
}

template <class Sample>
float to_float(Sample sample) {
    if constexpr (std::is_integral_v<Sample>) return static_cast<float>(sample) / std::numeric_limits<Sample>::max();
    return sample;
}

template <class Sample>
Sample from_float(float value) {
    if constexpr (std::is_integral_v<Sample>) {
        const float clamped = value > 0 ? std::min(value, 1.0F) : 0;  // NaN becomes 0.
        return static_cast<Sample>(std::rint(clamped * std::numeric_limits<Sample>::max()));
    } else {
        return value;
    }
}

}  // namespace weft
