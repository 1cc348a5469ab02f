#include "graph/read/record.h"

#include <algorithm>

#include "graph/read/hints.h"

namespace weft::syntax {
namespace {

std::optional<std::size_t> index_of(const Schema& record, std::string_view name) {
    const auto found = std::ranges::find(record.keys, name, &Schema::Key::name);
    return found == record.keys.end() ? std::nullopt : std::optional<std::size_t>(found - record.keys.begin());
}

/// Returns the keys that an object could still have.
std::vector<std::string> absent_keys(const Schema& record, const Json& json) {
    std::vector<std::string> names;
    for (const Schema::Key& key : record.keys) {
        if (!json.find(key.name)) names.emplace_back(key.name);
    }
    return names;
}

}  // namespace

double misfit(const Schema& record, const Json& json) {
    const std::vector<std::string> absent = absent_keys(record, json);
    double total = 0;
    for (const Json::Member& member : std::get<Json::Object>(json.data)) {
        if (!index_of(record, member.key)) total += meant_key(member, absent) ? 0.5 : 1;
    }
    return total;
}

void read_keys(const Schema& schema, const Json& json, Node& node, Reading& reading,
               const std::function<void(std::size_t, const Json&)>& parse) {
    const std::size_t faults_before = reading.faults;
    if (!node.at) node.at = reading.at(json);

    std::vector<const Json::Member*> given(schema.keys.size());
    bool lost_a_key = false;
    for (const Json::Member& member : std::get<Json::Object>(json.data)) {
        auto index = index_of(schema, member.key);
        if (!index) {
            const std::vector<std::string> absent = absent_keys(schema, json);
            reading.report(make_diagnostic(code::unknown_key, reading.at(member),
                                           fmt::format("unknown key '{}' in this {}", member.key, schema.name),
                                           unknown_key_hint(member, absent)));
            index = index_of(schema, meant_key(member, absent).value_or(""));
            if (index && !fits(*schema.keys[*index].schema, member.value)) index.reset();
        }
        if (index) given[*index] = &member;
        lost_a_key |= !index;
    }
    node.lost_a_key = lost_a_key;
    reading.graph.lost_writes |= lost_a_key;
    reading.lost_names |= lost_a_key && &node == &reading.graph;

    for (std::size_t i = 0; i < given.size(); ++i) {
        const Schema::Key& key = schema.keys[i];
        if (given[i]) {
            node.key_offsets.emplace_back(key.name, given[i]->offset);
            if (!fits(*key.schema, given[i]->value)) {
                reading.graph.lost_writes = true;
                reading.lost_names |= key.schema->kind == Schema::Kind::map && &node == &reading.graph;
            }
            const bool sound = reading.attempt([&] {
                require_fit(*key.schema, given[i]->value, reading, key.name);
                parse(i, given[i]->value);
            });
            if (!sound) node.broken_keys.push_back(key.name);
        } else if (key.required && !lost_a_key) {
            node.broken_keys.push_back(key.name);
            reading.graph.lost_writes = true;
            reading.report(make_diagnostic(code::missing_key, node.at,
                                           fmt::format("this {} needs the key '{}'", schema.name, key.name),
                                           fmt::format("\"{}\": {}", key.name, key.description)));
        }
    }
    node.broken = reading.faults != faults_before;
}

}  // namespace weft::syntax
