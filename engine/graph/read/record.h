#pragma once

#include "graph/read/syntax.h"

/// A record is a JSON object with a fixed set of keys.
namespace weft::syntax {

/// A Field is one key of a T's object.
template <class T>
struct Field {
    Schema::Key key;
    std::function<void(const Json&, T&, Reading&)> parse;

    Field(Schema::Key described, decltype(parse) parser) : key(std::move(described)), parse(std::move(parser)) {}
    template <class Base>
    requires std::derived_from<T, Base> Field(const Field<Base>& field) : key(field.key), parse(field.parse) {}

    Field required() && {
        key.required = true;
        return std::move(*this);
    }
};

/// Returns a key whose syntax may set any parts of the T.
template <class T>
Field<T> key(std::string_view name, Syntax<T> syntax, std::string_view description) {
    return {{name, description, std::move(syntax.schema)}, std::move(syntax.parse)};
}

/// Returns a key that sets one member. A member that is wrong keeps its default.
template <class T, class Member, class Part>
Field<T> key(std::string_view name, Member T::*member, Syntax<Part> syntax, std::string_view description) {
    return {{name, description, syntax.schema},
            [member, parse = syntax.parse](const Json& json, T& result, Reading& reading) {
                if constexpr (std::same_as<Member, Part>) {
                    parse(json, result.*member, reading);
                } else {
                    Part part{};
                    parse(json, part, reading);
                    result.*member = std::move(part);
                }
            }};
}

/// Reports unknown and missing keys, and calls `parse(index, value)` for the others in the schema's order, so that a
/// key can depend on those before it. A misspelt key is reported, and then read as the key that it resembles.
void read_keys(const Schema& schema, const Json& json, Node& node, Reading& reading,
               const std::function<void(std::size_t, const Json&)>& parse);

/// Returns how many of an object's keys a record lacks, where one that looks like a misspelling counts as a half.
double misfit(const Schema& record, const Json& json);

/// `finish` checks the keys against each other, if each was right by itself.
template <class T>
Syntax<T> record(std::string name, std::vector<Field<T>> fields, void (*finish)(T&, Reading&) = nullptr) {
    const auto describe = [](std::string&& description, T& result, Reading&) {
        if constexpr (std::derived_from<T, Declaration>) result.description = std::move(description);
    };
    fields.push_back(key("description", via<T>(text(), describe), "A note for people."));

    Schema schema{.kind = Schema::Kind::record, .name = std::move(name)};
    for (const Field<T>& field : fields) schema.keys.push_back(field.key);
    const Schema::Ptr shared_schema = Schema::make(std::move(schema));
    const auto shared_fields = std::make_shared<const std::vector<Field<T>>>(std::move(fields));

    return {shared_schema, [shared_schema, shared_fields, finish](const Json& json, T& result, Reading& reading) {
                read_keys(*shared_schema, json, result, reading, [&](std::size_t index, const Json& value) {
                    (*shared_fields)[index].parse(value, result, reading);
                });
                if (finish && !result.broken) result.broken = !reading.attempt([&] { finish(result, reading); });
            }};
}

}  // namespace weft::syntax
