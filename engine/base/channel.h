#pragma once

#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <optional>
#include <utility>

namespace weft {

/// A Channel is a queue of a few items between two threads. Either may close it, and pass the other an exception.
template <class T>
class Channel {
public:
    explicit Channel(std::size_t capacity) : capacity_(capacity) {}

    /// Waits for room. Once it is closed, this throws the reason, or returns false if there is none.
    bool push(T item) {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [&] { return closed_ || items_.size() < capacity_; });
        if (reason_) std::rethrow_exception(reason_);
        if (closed_) return false;
        items_.push_back(std::move(item));
        changed_.notify_all();
        return true;
    }

    /// Waits for an item. Once it is closed and empty, this throws the reason, or returns nothing if there is none.
    std::optional<T> pop() {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [&] { return closed_ || !items_.empty(); });
        if (items_.empty() && reason_) std::rethrow_exception(reason_);
        if (items_.empty()) return std::nullopt;
        std::optional<T> item = std::move(items_.front());
        items_.pop_front();
        changed_.notify_all();
        return item;
    }

    void close(const std::exception_ptr& reason = nullptr) {
        const std::scoped_lock lock(mutex_);
        if (!std::exchange(closed_, true)) reason_ = reason;
        changed_.notify_all();
    }

private:
    std::size_t capacity_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<T> items_;
    bool closed_ = false;
    std::exception_ptr reason_;
};

}  // namespace weft
