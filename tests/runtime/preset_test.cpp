#include <doctest/doctest.h>

#include "support/graphs.h"

namespace weft::test {
namespace {

constexpr std::string_view of_each_type = R"("params": {
        "gain": {"type": "float", "default": 1, "min": 0, "max": 2},
        "on": {"type": "bool", "default": false},
        "look": {"type": "enum", "values": ["plain", "sepia"], "default": "plain"},
        "tint": {"type": "color", "default": [1, 1, 1]}},
    "passes": [{"fragment": "fill.frag", "uniforms": {"fill": ["gain", "on", "look", "tint.r"]}}])";

std::vector<ParamValue> values_of(const Pipeline& pipeline) {
    std::vector<ParamValue> values;
    for (const ParamState& param : pipeline.params()) values.push_back(param.value);
    return values;
}

TEST_CASE("a preset gives back exactly what was saved, and a setting wins over it") {
    const GraphFolder folder(of_each_type);
    Pipeline pipeline = must(Pipeline::load(folder.graph(), {.params = {{"on", "true"}, {"look", "sepia"}}}));
    must(pipeline.set_param("gain", {1.0 / 3}));
    must(pipeline.set_param("tint", {1e-20, 0.1 + 0.2, 1}));
    must(pipeline.save_preset(folder / "p.json"));
    CHECK(values_of(must(Pipeline::load(folder.graph(), {.preset = folder / "p.json"}))) == values_of(pipeline));

    const Settings both{.params = {{"gain", "2"}}, .preset = folder / "p.json"};
    must(pipeline.set_param("gain", {2}));
    CHECK(values_of(must(Pipeline::load(folder.graph(), both))) == values_of(pipeline));

    must(pipeline.load_preset(
        folder.write("p.json", "\xEF\xBB\xBF{\"version\": 1, // hi\r\n\"params\": {\"on\": true}}")));
    CHECK(values_of(pipeline) == std::vector<ParamValue>{{1}, {1}, {0}, {1, 1, 1}});
}

TEST_CASE("a wrong preset says where it is wrong, and changes nothing") {
    const GraphFolder folder(of_each_type);
    Pipeline pipeline = must(Pipeline::load(folder.graph()));
    const auto refusal = [&](const std::string& text) {
        const Status status = pipeline.load_preset(folder.write("p.json", text));
        CHECK(pipeline.params()[1].value == ParamValue{0});
        REQUIRE(status.diagnostics.size() == 1);
        const Diagnostic& found = status.diagnostics.front();
        CHECK(found.code == (text.find("passes") == std::string::npos ? "bad-preset" : "not-a-preset"));
        return std::to_string(found.line) + ':' + std::to_string(found.column) + ' ' + found.message + "; " +
               found.hint;
    };
    const std::string head = "{\"version\": 1, \"params\": {\"on\": true,\n";
    CHECK(refusal(head + R"("gian": 1}})") == "2:1 the graph has no param named 'gian'; did you mean 'gain'?");
    CHECK(refusal(head + R"("gain": 3}})").starts_with("2:9 cannot set 'gain': 3 is above its max"));
    CHECK(refusal(head + R"("look": 1}})").ends_with("it takes 'plain' or 'sepia'"));
    CHECK(refusal(head + R"("tint": [1, 1]}})").ends_with("it takes a list of 3 numbers"));
    CHECK(refusal(R"({"version": 2, "params": {}})").starts_with("1:13 this Weft reads only presets of version 1"));
    CHECK(refusal(R"({"version": 1, "passes": []})").starts_with("1:1 this is a graph, not a preset"));
}

TEST_CASE("a reload carries an enum over by name, and forgives a setting whose param has gone") {
    const GraphFolder folder(of_each_type);
    Pipeline pipeline = must(Pipeline::load(folder.graph(), {.params = {{"gain", "2"}, {"look", "sepia"}}}));
    must(pipeline.set_param("on", {1}));
    must(pipeline.set_param("on", {0}));
    folder.write("graph.json", R"({"version": 1, "params": {
            "look": {"type": "enum", "values": ["plain", "grey", "sepia"], "default": "plain"},
            "on": {"type": "bool", "default": true}},
        "passes": [{"fragment": "fill.frag", "uniforms": {"fill": ["look", "on", 0, 1]}}]})");
    must(pipeline.reload());
    CHECK(values_of(pipeline) == std::vector<ParamValue>{{2}, {1}});
}

}  // namespace
}  // namespace weft::test
