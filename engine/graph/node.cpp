#include "graph/node.h"

#include <algorithm>

#include <fmt/core.h>

namespace weft {

bool Node::has(std::string_view key) const {
    return std::any_of(key_offsets.begin(), key_offsets.end(), [key](const auto& known) { return known.first == key; });
}

bool Node::is_sound(std::string_view key) const {
    if (!broken) return true;
    return std::ranges::count(broken_keys, key) == 0 && (has(key) || (!lost_a_key && !key_offsets.empty()));
}

Location Node::place(std::string_view key) const {
    for (const auto& [name, offset] : key_offsets) {
        if (name == key) return {at.file, offset};
    }
    return at;
}

std::string describe(const Location& at) {
    return at ? fmt::format("{}:{}", at.file->path().filename().string(), at.line()) : "the shader";
}

}  // namespace weft
