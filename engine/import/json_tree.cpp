#include "import/json_tree.h"

#include <fmt/format.h>

#include "base/overloaded.h"

namespace weft::tree {
namespace {

constexpr std::size_t line_width = 120;

void place_parts(Json& json, std::uint32_t offset) {
    if (json.offset == 0) json.offset = offset;
    if (auto* items = std::get_if<Json::List>(&json.data)) {
        for (Json& item : *items) place_parts(item, json.offset);
    } else if (auto* members = std::get_if<Json::Object>(&json.data)) {
        for (Json::Member& member : *members) {
            place_parts(member.value, json.offset);
            member.offset = member.value.offset;
        }
    }
}

/// Returns the parts of a list or object, each with what is written before it.
std::vector<std::pair<std::string, const Json*>> parts_of(const Json& json) {
    std::vector<std::pair<std::string, const Json*>> parts;
    if (const auto* items = json.get_if<Json::List>()) {
        for (const Json& item : *items) parts.emplace_back("", &item);
    } else if (const auto* members = json.get_if<Json::Object>()) {
        for (const Json::Member& member : *members) parts.emplace_back(json_string(member.key) + ": ", &member.value);
    }
    return parts;
}

std::string on_one_line(const Json& json) {
    std::vector<std::string> parts;
    for (const auto& [label, part] : parts_of(json)) parts.push_back(label + on_one_line(*part));
    return std::visit(
        Overloaded{[](std::monostate) { return std::string("null"); }, [](bool truth) { return fmt::to_string(truth); },
                   [](double number) { return fmt::to_string(number); },
                   [](const std::string& text) { return json_string(text); },
                   [&](const Json::List&) { return fmt::format("[{}]", fmt::join(parts, ", ")); },
                   [&](const Json::Object&) {
                       return parts.empty() ? "{}" : fmt::format("{{ {} }}", fmt::join(parts, ", "));
                   }},
        json.data);
}

void write_lines(const std::string& label, const Json& json, std::size_t depth, std::string& text) {
    const std::string indent(2 * depth, ' ');
    const auto parts = parts_of(json);
    const bool is_section = depth < 2 && !parts.empty() && !parts.front().second->get_if<double>();
    if (const std::string line = indent + label + on_one_line(json);
        parts.empty() || (!is_section && line.size() < line_width)) {
        text += line;
        return;
    }
    const bool is_list = json.get_if<Json::List>() != nullptr;
    text += indent + label + (is_list ? "[" : "{");
    for (std::size_t i = 0; i < parts.size(); ++i) {
        text += i == 0 ? "\n" : ",\n";
        write_lines(parts[i].first, *parts[i].second, depth + 1, text);
    }
    text += "\n" + indent + (is_list ? "]" : "}");
}

}  // namespace

Json object(std::initializer_list<std::pair<std::string, Any>> members) {
    Json result{Json::Object{}};
    for (const auto& [key, value] : members) add(result, key, value);
    return result;
}

Json list(std::initializer_list<Any> items) { return {Json::List(items.begin(), items.end())}; }

void add(Json& object, std::string key, Any value) {
    std::get<Json::Object>(object.data).push_back({std::move(key), 0, std::move(value)});
}

void add_if_any(Json& object, std::string key, Any value) {
    const auto is_empty = [](const auto& data) {
        if constexpr (requires { data.empty(); }) return data.empty();
        return false;
    };
    if (!std::visit(is_empty, value.data)) add(object, std::move(key), std::move(value));
}

Json placed(Any json, std::uint32_t offset) {
    place_parts(json, offset);
    return std::move(static_cast<Json&>(json));
}

std::string lay_out(const Json& json) {
    std::string text;
    write_lines("", json, 0, text);
    return text + "\n";
}

}  // namespace weft::tree
