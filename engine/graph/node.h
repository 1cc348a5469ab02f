#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/id.h"
#include "base/source.h"

/// These are the building blocks of a Graph.
namespace weft {

/// A Node is what was read from one JSON object.
struct Node {
    Location at;
    /// Reading it, or something that it names, gave an error. It holds defaults where it was wrong, so rules that
    /// would only repeat that error leave it alone.
    bool broken = false;
    std::vector<std::pair<std::string_view, std::size_t>> key_offsets;

    /// These are the keys whose values were wrong.
    std::vector<std::string_view> broken_keys;
    /// It has an unknown key, which may stand for any key that it lacks.
    bool lost_a_key = false;

    bool has(std::string_view key) const;
    /// Returns whether a key, or its absence, is as the author meant it, even if other keys are wrong.
    bool is_sound(std::string_view key) const;
    /// Returns where a key stands, for a message; where the object does if it has no such key.
    Location place(std::string_view key) const;
};

/// Returns a place as a message gives it, such as "blur.frag:12".
std::string describe(const Location& at);

struct Declaration : Node {
    std::string name;
    std::string description;
};

/// Declarations holds the declarations of one kind, in declared order.
template <class T>
class Declarations : public IdVector<T> {
public:
    Id<T> add(T declaration) {
        const Id<T> id = IdVector<T>::add(std::move(declaration));
        if (const std::string& name = (*this)[id].name; !name.empty()) by_name_.emplace(name, id);
        return id;
    }
    std::optional<Id<T>> find(std::string_view name) const {
        const auto found = by_name_.find(name);
        return found == by_name_.end() ? std::nullopt : std::optional(found->second);
    }
    std::vector<std::string> names() const {
        std::vector<std::string> all;
        for (const T& declaration : *this) {
            if (!declaration.name.empty()) all.push_back(declaration.name);
        }
        return all;
    }

private:
    std::map<std::string, Id<T>, std::less<>> by_name_;
};

/// A Ref is a mention of a declaration.
template <class T>
struct Ref {
    Id<T> id;
    Location at;
};

/// An Entry is a member of an object whose keys the author chooses.
template <class T>
struct Entry {
    std::string name;
    Location at;
    T value;
};

/// Entries holds the members of such an object, in written order.
template <class T>
class Entries : std::vector<Entry<T>> {
    using List = std::vector<Entry<T>>;

public:
    using List::at, List::begin, List::empty, List::end, List::size, List::operator[];

    void push_back(Entry<T> entry) {
        by_name_.emplace(entry.name, size());
        List::push_back(std::move(entry));
    }

    /// Returns null if there is none of that name.
    friend const Entry<T>* find_entry(const Entries& entries, std::string_view name) {
        const auto found = entries.by_name_.find(name);
        return found == entries.by_name_.end() ? nullptr : &entries[found->second];
    }

private:
    std::map<std::string, std::size_t, std::less<>> by_name_;
};

struct Param;

/// Gives the index of an enum's value, or 0 or 1 for a bool.
using Chooser = std::function<int(Id<Param>)>;

/// A Choice is a T, or a pick among further Choices by an enum or bool param.
template <class T>
struct Choice {
    T value{};
    Id<Param> by;
    std::vector<Choice> cases;  ///< Each value of the param has one. There are none for a plain `value`.

    const T& pick(const Chooser& choose) const { return cases.empty() ? value : cases.at(choose(by)).pick(choose); }
    /// Calls `visit` with every T that it can stand for.
    template <class Visit>
    void for_each(const Visit& visit) const {
        if (cases.empty()) visit(value);
        for (const Choice& option : cases) option.for_each(visit);
    }
};

}  // namespace weft
