#include "runtime/param_table.h"

#include <algorithm>

#include <fmt/core.h>

#include "graph/values/params.h"
#include "runtime/codes.h"

namespace weft {
namespace {

[[noreturn]] void refuse_value(const Param& param, std::string_view why) {
    throw Failure(code::bad_setting, {}, fmt::format("cannot set '{}': {}", param.name, why),
                  "it takes " + describe_values(param));
}

/// Converts a value for a param that an edit may have redeclared. An enum follows its name, not its index.
std::optional<ParamValue> convert_value(const ParamState& old, const Param& param) {
    using enum ParamType;
    if (old.type != param.type && (old.type == boolean || old.type == enumeration || param.type == enumeration)) {
        return std::nullopt;
    }
    if (old.type != enumeration) return old.value;
    const auto name = std::ranges::find(param.values, old.values.at(static_cast<std::size_t>(old.value.at(0))));
    if (name == param.values.end()) return std::nullopt;
    return ParamValue{static_cast<double>(name - param.values.begin())};
}

}  // namespace

ParamTable::ParamTable(std::shared_ptr<const Graph> graph) : graph_(std::move(graph)) {
    for (const Param& param : graph_->params) {
        entries_.add({{static_cast<const ParamInfo&>(param), param.name, param.description, param.default_value}});
    }
}

void ParamTable::set(Id<Param> id, const ParamValue& value, bool live) {
    if (const auto problem = objection(graph_->params[id], value)) refuse_value(graph_->params[id], *problem);
    if (std::exchange(entries_[id].value, value) != value) entries_[id].live = live;
}

void ParamTable::set_text(Id<Param> id, std::string_view text) {
    const auto value = parse_param(graph_->params[id], text);
    if (!value) refuse_value(graph_->params[id], fmt::format("'{}' is not a value of its type", text));
    set(id, *value);
}

void ParamTable::carry_over(const ParamTable& old) {
    const auto carry = [&](const Entry& entry, bool live) {
        if (entry.value == entry.default_value) return;
        const auto id = graph_->params.find(entry.name);
        if (!id) return undeclared_.push_back(entry);
        const auto value = convert_value(entry, graph_->params[*id]);
        if (value && !objection(graph_->params[*id], *value)) set(*id, *value, live);
    };
    for (const Entry& entry : old.entries_) carry(entry, entry.live);
    for (const Entry& entry : old.undeclared_) carry(entry, false);
}

}  // namespace weft
