#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace weft {

/// An Id is a handle to a T in an IdVector<T>.
template <class T>
struct Id {
    std::uint32_t index = 0;

    auto operator<=>(const Id&) const = default;
};

/// An IdVector is a vector that is indexed by Id<Key>: a table of Ts, or of facts about each Key of another table.
template <class T, class Key = T>
class IdVector {
public:
    IdVector() = default;
    explicit IdVector(std::size_t size, const T& value = {}) : items_(size, value) {}

    Id<Key> add(T item) {
        items_.push_back(std::move(item));
        return {static_cast<std::uint32_t>(items_.size() - 1)};
    }
    decltype(auto) operator[](Id<Key> id) { return items_.at(id.index); }
    decltype(auto) operator[](Id<Key> id) const { return items_.at(id.index); }

    std::vector<Id<Key>> ids() const {
        std::vector<Id<Key>> all(items_.size());
        for (std::uint32_t i = 0; i < all.size(); ++i) all[i].index = i;
        return all;
    }
    std::size_t size() const { return items_.size(); }
    bool empty() const { return items_.empty(); }
    auto begin() { return items_.begin(); }
    auto end() { return items_.end(); }
    auto begin() const { return items_.begin(); }
    auto end() const { return items_.end(); }

private:
    std::vector<T> items_;
};

}  // namespace weft
