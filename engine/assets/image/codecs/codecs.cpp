#include "assets/image/codecs/codecs.h"

#include <fmt/core.h>

#include "base/limits.h"

namespace weft::codec {

Extent checked_size(std::int64_t width, std::int64_t height) {
    if (width < 1 || height < 1) throw Error(fmt::format("its size is {}x{}", width, height));
    if (width > limits::side || height > limits::side) {
        throw TooLarge(
            fmt::format("its size is {}x{}, past the limit of {} pixels a side", width, height, limits::side));
    }
    return {static_cast<int>(width), static_cast<int>(height)};
}

}  // namespace weft::codec
