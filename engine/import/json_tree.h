#pragma once

#include <initializer_list>
#include <string>
#include <utility>
#include <vector>

#include "graph/read/json.h"

/// Importers build JSON as a tree, in which users' text can never become syntax.
namespace weft::tree {

/// An Any is anything that converts to JSON.
struct Any : Json {
    Any(Json json) : Json(std::move(json)) {}
    Any(bool truth) { data = truth; }
    Any(int number) { data = 1.0 * number; }
    Any(double number) { data = number; }
    Any(std::string text) { data = std::move(text); }
    Any(const char* text) { data = std::string(text); }
};

Json object(std::initializer_list<std::pair<std::string, Any>> members = {});
Json list(std::initializer_list<Any> items = {});

template <class T>
Json list_of(const std::vector<T>& items) {
    Json::List result;
    for (const T& item : items) result.push_back(Any(item));
    return {std::move(result)};
}

/// Returns one item as itself, and more as a list.
template <class T>
Json one_or_list(const std::vector<T>& items) {
    return items.size() == 1 ? Json(Any(items.front())) : list_of(items);
}

/// Adds a member to an object.
void add(Json& object, std::string key, Any value);
/// Adds a member, unless the value is an empty string, list or object.
void add_if_any(Json& object, std::string key, Any value);

/// Blames each part that has no place yet on a byte of the author's file.
Json placed(Any json, std::uint32_t offset);

/// Returns the text, laid out as a person would: a declaration to a line where it fits.
std::string lay_out(const Json& json);

}  // namespace weft::tree
