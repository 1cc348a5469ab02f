#include "graph/node.h"

#include <algorithm>

namespace weft {

bool Node::has(std::string_view key) const {
    return std::any_of(key_offsets.begin(), key_offsets.end(), [key](const auto& known) { return known.first == key; });
}

Location Node::place(std::string_view key) const {
    for (const auto& [name, offset] : key_offsets) {
        if (name == key) return {at.file, offset};
    }
    return at;
}

}  // namespace weft
