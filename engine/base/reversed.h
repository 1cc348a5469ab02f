#pragma once

namespace weft {

/// This adapts a container for a range-based loop from last to first. Clang 14 cannot compile libstdc++'s
/// `std::views::reverse`.
template <class Container>
struct Reversed {
    Container& items;

    auto begin() const { return items.rbegin(); }
    auto end() const { return items.rend(); }
};

template <class Container>
Reversed<Container> reversed(Container& items) {
    return {items};
}

}  // namespace weft
