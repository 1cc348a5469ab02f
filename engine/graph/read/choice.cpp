#include "graph/read/choice.h"

#include <algorithm>

#include "graph/read/record.h"

namespace weft::syntax {
namespace {

struct WrittenChoice : Node {
    Ref<Param> by;
    const Json::Object* cases = nullptr;
    const Json* otherwise = nullptr;
};

Syntax<WrittenChoice> written_choice(const Schema::Ptr& option) {
    const Syntax<WrittenChoice> cases{
        Schema::make({Schema::Kind::map, {option}}),
        [](const Json& json, WrittenChoice& result, Reading&) { result.cases = json.get_if<Json::Object>(); }};
    const Syntax<WrittenChoice> otherwise{
        option, [](const Json& json, WrittenChoice& result, Reading&) { result.otherwise = &json; }};
    return record<WrittenChoice>(
        "choice", {
                      key("by", &WrittenChoice::by, ref(&Graph::params, "param"), "The enum or bool param that picks.")
                          .required(),
                      key("cases", cases, "What to use for each of the param's values.").required(),
                      key("default", otherwise, "What to use for the values that have no case."),
                  });
}

}  // namespace

bool is_choice(const Json& json) { return json.find("by") || json.find("cases"); }

Schema::Ptr choice_schema(const std::string& name, const Schema::Ptr& option) {
    const std::string choice_name = name + " or choice";
    Schema picker = *written_choice(Schema::make({.kind = Schema::Kind::link, .name = choice_name})).schema;
    picker.name.clear();
    return Schema::make({Schema::Kind::any_of, {option, Schema::make(std::move(picker))}, choice_name});
}

std::pair<Id<Param>, std::vector<const Json*>> read_cases(const Json& json, Reading& reading) {
    static const Syntax<WrittenChoice> syntax = written_choice(text().schema);
    const WrittenChoice choice = syntax.read(json, reading);
    if (choice.broken) throw AlreadyReported{};

    Param& param = reading.graph.params[choice.by.id];
    param.mentioned = true;
    if (param.type != ParamType::enumeration && param.type != ParamType::boolean) {
        throw Failure(code::bad_choice, choice.by.at, fmt::format("'{}' is not an enum or a bool", param.name),
                      "a choice needs a param with a fixed set of values");
    }
    const auto values = param.type == ParamType::boolean ? std::vector<std::string>{"false", "true"} : param.values;
    std::vector<const Json*> cases(values.size(), choice.otherwise);
    for (const Json::Member& written : *choice.cases) {
        const auto value = std::find(values.begin(), values.end(), written.key);
        if (value == values.end()) {
            throw Failure(code::bad_choice, reading.at(written),
                          fmt::format("'{}' has no value '{}'", param.name, written.key),
                          suggestion(written.key, values));
        }
        cases[value - values.begin()] = &written.value;
    }
    std::vector<std::string> missing;
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (!cases[i]) missing.push_back(values[i]);
    }
    if (!missing.empty()) {
        throw Failure(code::bad_choice, choice.place("cases"), "this choice has no case for " + quoted_list(missing),
                      fmt::format("give one for each value of '{}', or a 'default'", param.name));
    }
    return {choice.by.id, cases};
}

}  // namespace weft::syntax
