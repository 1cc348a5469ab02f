#pragma once

#include <map>
#include <memory>
#include <utility>

namespace weft::opengl {

/// Lets plans share objects by key. It owns none: each lives for as long as a plan holds it.
template <class Key, class T>
class SharedCache {
public:
    /// Returns the object of that key, made from `arguments` if there is none.
    template <class... Arguments>
    std::shared_ptr<T> get(Key key, Arguments&&... arguments) {
        std::weak_ptr<T>& entry = entries_[std::move(key)];
        std::shared_ptr<T> object = entry.lock();
        if (!object) entry = object = std::make_shared<T>(std::forward<Arguments>(arguments)...);
        return object;
    }

    /// Drops the keys of objects that have gone.
    void sweep() {
        std::erase_if(entries_, [](const auto& entry) { return entry.second.expired(); });
    }

private:
    std::map<Key, std::weak_ptr<T>> entries_;
};

}  // namespace weft::opengl
