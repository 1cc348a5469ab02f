#include "graph/read/schema.h"

#include <set>

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "base/files.h"
#include "graph/read/json.h"
#include "support/project.h"
#include "weft/schema.h"

namespace weft {
namespace {

void collect_keys(const Schema& schema, std::set<std::string_view>& names) {
    for (const Schema::Ptr& part : schema.parts) collect_keys(*part, names);
    for (const Schema::Key& key : schema.keys) {
        CHECK_FALSE(key.description.empty());
        names.insert(key.name);
        collect_keys(*key.schema, names);
    }
}

void check_references(const Json& json, const Json& definitions, int& count) {
    if (const Json* reference = json.find("$ref")) {
        const auto& target = std::get<std::string>(reference->data);
        CHECK_MESSAGE(definitions.find(target.substr(target.rfind('/') + 1)), target);
        ++count;
    }
    if (const auto* items = json.get_if<Json::List>()) {
        for (const Json& item : *items) check_references(item, definitions, count);
    }
    if (const auto* members = json.get_if<Json::Object>()) {
        for (const Json::Member& member : *members) check_references(member.value, definitions, count);
    }
}

}  // namespace

TEST_CASE("every reference in the JSON Schema leads to a definition") {
    Diagnostics diagnostics;
    const Json schema = parse_json(std::make_shared<const SourceFile>("schema", json_schema()), diagnostics);
    int count = 0;
    check_references(schema, *schema.find("definitions"), count);
    CHECK(count > 50);
    CHECK(schema.find("definitions")->find("pass")->find("properties")->find("blend")->find("description"));
}

TEST_CASE("the format's reference names every key") {
    const std::string reference = FileReader().bytes(test::source_dir() / "docs/format.md");
    std::set<std::string_view> names;
    collect_keys(graph_schema(), names);
    for (const std::string_view name : names) {
        const auto mentions = [&](const std::string& quote) {
            return reference.find(fmt::format("{0}{1}{0}", quote, name)) != std::string::npos;
        };
        CHECK_MESSAGE((mentions("`") || mentions("\"")), "docs/format.md lacks the key " << name);
    }
}

}  // namespace weft
