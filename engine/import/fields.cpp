#include "import/fields.h"

#include <charconv>
#include <cmath>

#include <fmt/format.h>

#include "base/spelling.h"

namespace weft {

void Fields::fail(const Json& json, std::string message, std::string hint) const {
    throw Failure(code_, at(json), std::move(message), std::move(hint));
}

void Fields::fail_kind(const Json& json, std::string_view wanted) const {
    fail(json, fmt::format("expected {}, not {}", wanted, json.kind_name()));
}

const Json* Fields::find(const Json& object, std::string_view key) const {
    const auto* members = object.get_if<Json::Object>();
    if (!members) fail_kind(object, "an object");
    const std::string wanted = ascii_lower(key);
    for (const Json::Member& member : *members) {
        if (ascii_lower(member.key) == wanted && !member.value.get_if<std::monostate>()) return &member.value;
    }
    return nullptr;
}

const Json& Fields::require(const Json& object, std::string_view key) const {
    const Json* found = find(object, key);
    if (!found) fail(object, fmt::format("this needs the key '{}'", key));
    return *found;
}

std::string Fields::text(const Json& json) const {
    if (const auto* number = json.get_if<double>()) return fmt::to_string(*number);
    if (!json.get_if<std::string>()) fail_kind(json, "a string");
    return *json.get_if<std::string>();
}

double Fields::number(const Json& json) const {
    if (const auto* number = json.get_if<double>()) return *number;
    if (const auto* truth = json.get_if<bool>()) return *truth ? 1 : 0;
    if (!json.get_if<std::string>()) fail_kind(json, "a number");
    const std::string word = ascii_lower(text(json));
    if (word == "true" || word == "false") return word == "true" ? 1 : 0;
    double number = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    if (error != std::errc{} || end != word.data() + word.size() || !std::isfinite(number)) fail_kind(json, "a number");
    return number;
}

std::string Fields::text(const Json& object, std::string_view key) const {
    const Json* found = find(object, key);
    return found ? text(*found) : "";
}

bool Fields::flag(const Json& object, std::string_view key) const {
    const Json* found = find(object, key);
    return found && number(*found) > 0;
}

std::span<const Json> Fields::list(const Json& object, std::string_view key) const {
    const Json* found = find(object, key);
    if (!found) return {};
    if (!found->get_if<Json::List>()) fail_kind(*found, "a list");
    return *found->get_if<Json::List>();
}

std::vector<double> Fields::numbers(const Json& object, std::string_view key) const {
    const Json* found = find(object, key);
    if (found && !found->get_if<Json::List>()) return {number(*found)};
    std::vector<double> result;
    for (const Json& item : list(object, key)) result.push_back(number(item));
    return result;
}

}  // namespace weft
