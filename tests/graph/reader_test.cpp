#include "graph/read/reader.h"

#include <doctest/doctest.h>

#include "graph/read/json.h"
#include "support/graphs.h"

namespace weft {
namespace {

struct Outcome {
    std::shared_ptr<const Graph> graph;
    std::vector<Diagnostic> diagnostics;
};

Outcome read_text(std::string_view json, const test::Files& files = {}) {
    Resources resources;
    Diagnostics diagnostics;
    auto graph = read_graph(test::GraphFolder(json, files).graph(), resources, diagnostics);
    return {std::move(graph), diagnostics.list()};
}

Diagnostic only_error(std::string_view json, const test::Files& files = {}) {
    const std::vector<Diagnostic> diagnostics = read_text(json, files).diagnostics;
    REQUIRE_MESSAGE(diagnostics.size() == 1, test::printed(diagnostics));
    return diagnostics.front();
}

std::string_view under_caret(const Diagnostic& diagnostic) {
    return std::string_view(diagnostic.source_line).substr(diagnostic.caret - 1);
}

Pass first_pass(std::string_view keys) {
    const Outcome outcome = read_text(R"("passes": [{"fragment": "fill.frag", )" + std::string(keys) + "}]");
    REQUIRE_MESSAGE(outcome.diagnostics.empty(), test::printed(outcome.diagnostics));
    return std::get<Pass>(outcome.graph->passes.front());
}

}  // namespace

TEST_CASE("every JSON node knows its place, past comments and escapes") {
    const auto file = std::make_shared<const SourceFile>("f", R"({/* "a": */ "k\"": [1e2/**/,true // ]
        , "x\u00e9\n\ud83d\ude00y"], "z": null})");
    const std::string& text = file->text();
    Diagnostics diagnostics;
    const Json json = parse_json(file, diagnostics);
    const auto& items = std::get<Json::List>(json.find("k\"")->data);
    CHECK(items.at(0).offset == text.find("1e2"));
    CHECK(items.at(0).length == 3);
    CHECK(items.at(1).offset == text.find("true"));
    CHECK(json.find("z")->offset == text.find("null"));
    const MappedText string = mapped_string(items.at(2), file);
    CHECK(string.origin(string.text().find('y')).offset == text.find('y'));
}

TEST_CASE("broken JSON is reported where it breaks, with the usual fix") {
    CHECK(only_error("{\"version\": 1,\n\"passes\": [],\n}").hint == "remove the last comma");
    CHECK(only_error("{\"version\": 1\n\"passes\": []}").line == 2);
    CHECK(only_error(R"({"version": 1, "textures": {"a": "c:\images"}})").hint ==
          R"(write a backslash as \\, or use /)");
    CHECK(only_error("").hint == "the file is empty");
    CHECK(only_error(std::string(100, '[')).code == "limit");
}

TEST_CASE("a file with a byte-order mark, CRLF and backslashes reads as a clean one") {
    const Outcome outcome =
        read_text("\xEF\xBB\xBF{\r\n\"version\": 1,\r\n\"passes\": [{\"fragment\": \"sub\\\\a.frag\"}]}",
                  {{"sub/a.frag", "void main() {}"}});
    CHECK(outcome.diagnostics.empty());
    CHECK(std::get<Pass>(outcome.graph->passes.at(0)).shader(Stage::fragment).value.text->text() == "void main() {}");
}

TEST_CASE("a misspelt key is one error, and what it declares is still known") {
    const Diagnostic error =
        only_error(R"("atachments": {"glow": {}}, "passes": [{"fragment": "fill.frag", "color": "glow"}])");
    CHECK(error.hint == "did you mean 'attachments'?");
    CHECK(under_caret(error).starts_with("\"atachments\""));
    CHECK(only_error(R"("passes": [{"uze": "e.json", "params": {}}])", {{"e.json", R"({"version": 1, "passes": []})"}})
              .hint == "did you mean 'use'?");
}

TEST_CASE("what mentions a broken declaration adds no error") {
    CHECK(only_error(R"("params": {"tint": {"type": "colour", "default": [1, 0, 0]}}, "let": {"red": "tint.r"},
                        "passes": [{"fragment": "fill.frag", "when": "red > tint.g"}])")
              .hint == "did you mean 'color'?");
}

TEST_CASE("a mistake in an expression has its own column") {
    const Diagnostic error = only_error(R"("let": {"a": "1 +\ttiem"}, "passes": [])");
    CHECK(under_caret(error).starts_with("tiem"));
    CHECK(error.hint == "did you mean 'time'?");
}

TEST_CASE("iteration and index exist only in their places") {
    CHECK(only_error(R"("passes": [{"passes": [{"fragment": "fill.frag", "when": "iteration"}]}])").code ==
          "unknown-name");
    CHECK(only_error(R"("passes": [{"repeat": "iteration", "passes": []}])").code == "unknown-name");
    CHECK(only_error(R"("let": {"a": "index"}, "passes": [])").code == "unknown-name");
}

TEST_CASE("blend's alpha keys default to the colour ones, in whatever order they are written") {
    const BlendMode mode =
        first_pass(R"("blend": {"dst_alpha": "zero", "src": "dst_color", "dst": "one", "op": "max"})").blend.value.mode;
    CHECK(mode.color == BlendEquation{BlendFactor::dst_color, BlendFactor::one, BlendOp::max});
    CHECK(mode.alpha == BlendEquation{BlendFactor::dst_color, BlendFactor::zero, BlendOp::max});
}

TEST_CASE("the stencil's back face has the front's keys but for its own") {
    const Stencil stencil =
        first_pass(R"("stencil": {"back": {"pass": "decrement"}, "test": "equal", "pass": "increment"})")
            .stencil.value();
    CHECK(stencil.pass == StencilOp::increment);
    CHECK(stencil.back.pass == StencilOp::decrement);
    CHECK(stencil.back.test == Compare::equal);
}

TEST_CASE("a number in a define keeps its spelling") {
    const Pass pass = first_pass(R"("defines": {"A": 1, "B": 1.0})");
    CHECK(pass.defines.at(0).value.value == "1");
    CHECK(pass.defines.at(1).value.value == "1.0");
}

TEST_CASE("a choice needs a case for each value") {
    CHECK(only_error(R"("params": {"look": {"type": "enum", "values": ["a", "b"], "default": "a"}},
                        "passes": [{"fragment": {"by": "look", "cases": {"a": "fill.frag"}}}])")
              .message == "this choice has no case for 'b'");
}

TEST_CASE("a choice's default stands for the values that have no case") {
    const std::string graph = R"("params": {"look": {"type": "enum", "values": ["a", "b", "c"], "default": "a"}},
        "passes": [{"name": "p", "fragment": "fill.frag", "cull": {"by": "look", "cases": {"b": "front"}, "default": )";
    const Outcome outcome = read_text(graph + R"("back"}}])");
    REQUIRE(outcome.diagnostics.empty());
    std::vector<Cull> cases;
    for (const auto& choice : std::get<Pass>(outcome.graph->passes.front()).cull.cases) cases.push_back(choice.value);
    CHECK(cases == std::vector{Cull::back, Cull::front, Cull::back});
    CHECK(under_caret(only_error(graph + R"("bock"}}])")).starts_with(R"("bock")"));
}

TEST_CASE("graphs that use each other are refused") {
    CHECK(only_error(R"("passes": [{"use": "b.json"}])",
                     {{"b.json", R"({"version": 1, "passes": [{"use": "./graph.json"}]})"}})
              .message == "a graph cannot use itself: graph.json uses b.json uses graph.json");
}

TEST_CASE("a graph remembers if one that it uses does") {
    const test::Files files{{"b.json", R"({"version": 1, "attachments": {"a": {"persistent": true}}, "passes": []})"}};
    CHECK(read_text(R"("passes": [{"use": "b.json", "when": false}])", files).graph->remembers);
    CHECK_FALSE(read_text(R"("passes": [])").graph->remembers);
}

}  // namespace weft
