#include "graph/evaluate/storage.h"

#include <algorithm>
#include <bit>

namespace weft {

std::optional<BlockLayout> declared_layout(const Buffer& buffer) {
    if (buffer.attributes.empty()) return std::nullopt;
    const auto aligned = [](int offset, int alignment) { return (offset + alignment - 1) / alignment * alignment; };
    BlockLayout layout;
    int end = 0;
    int widest = 4;
    for (const BufferAttribute& attribute : buffer.attributes) {
        const int bytes = 4 * component_count(attribute.type);
        const int alignment = static_cast<int>(std::bit_ceil<unsigned>(std::min(bytes, 16)));
        const int offset = aligned(end, alignment);
        layout.element.push_back({attribute.name, std::string(info(attribute.type).name), offset});
        end = offset + bytes;
        widest = std::max(widest, alignment);
    }
    layout.stride = aligned(end, widest);
    if (buffer.counted) {
        layout.header = {{"count", "uint", 0}};
        layout.start = widest;
    }
    return layout;
}

}  // namespace weft
