#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "graph/read/reading.h"
#include "graph/read/schema.h"

/// These write out the fix for the mistakes that are made in a first graph. Each returns an empty hint if it has
/// nothing to say.
namespace weft::syntax {

/// Returns the key, among those that an object lacks, that an unknown one stands for.
std::optional<std::string> meant_key(const Json::Member& member, std::span<const std::string> absent);
std::string unknown_key_hint(const Json::Member& member, std::span<const std::string> absent);

/// Is for JSON of a kind that the schema does not take. `key` is the key that holds it, if that is known.
std::string wrong_type_hint(const Schema& schema, std::string_view key, const Json& json, const Reading& reading);

/// Says how to declare a name that is unknown. `kind` is what a message calls it, such as "attachment".
std::string undeclared_hint(std::string_view kind, const std::string& name, std::span<const std::string> known);

}  // namespace weft::syntax
