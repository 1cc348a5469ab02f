#pragma once

#include <concepts>
#include <functional>
#include <limits>

#include "graph/read/reading.h"
#include "graph/read/schema.h"

/// The pieces that the format's table is built from.
namespace weft::form {

/// How a T is written in JSON.
template <class T>
struct Form {
    Schema::Ptr schema;
    /// Gets JSON of a kind that the schema takes. It throws a Failure if that is still wrong.
    std::function<void(const Json&, T&, Reading&)> parse;

    void read(const Json& json, T& result, Reading& reading) const;
    T read(const Json& json, Reading& reading) const {
        T result{};
        read(json, result, reading);
        return result;
    }
};

/// Whether JSON is of a kind that a schema takes, whatever it holds.
bool fits(const Schema& schema, const Json& json);
void require_fit(const Schema& schema, const Json& json, const Reading& reading);

template <class T>
void Form<T>::read(const Json& json, T& result, Reading& reading) const {
    require_fit(*schema, json, reading);
    parse(json, result, reading);
}

Form<bool> boolean();
Form<double> number();
Form<double> whole_number(double least, double most);
Form<int> integer(int least, int most = std::numeric_limits<int>::max());
Form<std::string> text();
/// Relative to the file being read.
Form<std::filesystem::path> path();
/// One of a list of words, as its index.
Form<int> word_index(std::vector<std::string> words);

/// Reads a Part, and makes a T of it with `convert(part, result, reading)`.
template <class T, class Part, class Convert>
Form<T> via(Form<Part> part, Convert convert) {
    return {part.schema, [part, convert](const Json& json, T& result, Reading& reading) {
                Part value{};
                part.parse(json, value, reading);
                convert(std::move(value), result, reading);
            }};
}

/// Reads a Part into something that can be assigned one, such as a variant or an optional.
template <class T, class Part>
Form<T> as(Form<Part> part) {
    return via<T>(std::move(part), [](Part&& value, T& result, Reading&) { result = std::move(value); });
}

/// An enum, by the words for its values in declared order.
template <class Enum>
Form<Enum> word(std::vector<std::string> words) {
    return via<Enum>(word_index(std::move(words)),
                     [](int index, Enum& result, Reading&) { result = static_cast<Enum>(index); });
}

/// Two ways to write a T, told apart by their kinds of JSON.
template <class T>
Form<T> either(Form<T> first, Form<T> second) {
    return {Schema::make({Schema::Kind::any_of, {first.schema, second.schema}}),
            [first, second](const Json& json, T& result, Reading& reading) {
                (fits(*first.schema, json) ? first : second).parse(json, result, reading);
            }};
}

/// An element that is wrong is reported and left out.
template <class T>
Form<std::vector<T>> list(Form<T> element) {
    return {Schema::make({Schema::Kind::list, {element.schema}}),
            [element](const Json& json, std::vector<T>& result, Reading& reading) {
                result.clear();
                for (const Json& item : std::get<Json::List>(json.data)) {
                    reading.attempt([&] { result.push_back(element.read(item, reading)); });
                }
            }};
}

/// An object whose keys the author chooses, each read by `read(member, result, reading)`.
template <class T, class Read>
Form<T> members(Schema::Ptr value_schema, Read read) {
    return {Schema::make({Schema::Kind::map, {std::move(value_schema)}}),
            [read](const Json& json, T& result, Reading& reading) {
                for (const Json::Member& member : std::get<Json::Object>(json.data)) {
                    reading.attempt([&] { read(member, result, reading); });
                }
            }};
}

template <class T>
Form<Entries<T>> entries(Form<T> value) {
    return members<Entries<T>>(value.schema, [value](const Json::Member& member, Entries<T>& result, Reading& reading) {
        result.push_back({member.key, reading.at(member), value.read(member.value, reading)});
    });
}

/// A declaration that is wrong is kept, broken, so that its name is still known.
template <class T>
T read_declaration(const Form<T>& form, const Json::Member& member, Reading& reading) {
    T declaration;
    declaration.name = member.key;
    declaration.at = reading.at(member);
    declaration.broken = !reading.attempt([&] { form.read(member.value, declaration, reading); });
    return declaration;
}

template <class T>
Form<Declarations<T>> declarations(Form<T> form) {
    return members<Declarations<T>>(form.schema, [form](const Json::Member& member, auto& result, Reading& reading) {
        result.add(read_declaration(form, member, reading));
    });
}

/// The name of one of a graph's declarations.
template <class T>
Form<Ref<T>> ref(Declarations<T> Graph::*table, std::string_view kind) {
    return {text().schema, [table, kind](const Json& json, Ref<T>& result, Reading& reading) {
                const Location at = reading.at(json);
                result = {reading.find(reading.graph.*table, kind, std::get<std::string>(json.data), at), at};
            }};
}

}  // namespace weft::form
