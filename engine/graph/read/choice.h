#pragma once

#include "graph/read/syntax.h"

namespace weft::syntax {

/// Returns whether JSON is written as a choice, rightly or not.
bool is_choice(const Json& json);

Schema::Ptr choice_schema(const std::string& name, const Schema::Ptr& option);

/// Reads a choice's own keys, and gives its param and the JSON of the case for each of the param's values.
std::pair<Id<Param>, std::vector<const Json*>> read_cases(const Json& json, Reading& reading);

template <class T>
void read_choice(const Syntax<T>& option, const Json& json, Choice<T>& result, Reading& reading) {
    if (!is_choice(json)) return option.read(json, result.value, reading);
    const auto [by, cases] = read_cases(json, reading);
    result.by = by;
    result.cases.resize(cases.size());
    for (std::size_t i = 0; i < cases.size(); ++i) {
        reading.attempt([&, &written = *cases[i]] { read_choice(option, written, result.cases[i], reading); });
    }
}

/// Reads a T, or a choice among Ts.
template <class T>
Syntax<Choice<T>> choice(const std::string& name, Syntax<T> option) {
    return {choice_schema(name, option.schema), [option](const Json& json, Choice<T>& result, Reading& reading) {
                read_choice(option, json, result, reading);
            }};
}

}  // namespace weft::syntax
