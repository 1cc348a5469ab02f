#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include "base/files.h"
#include "support/command.h"
#include "support/graphs.h"

namespace weft::test {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view lone_shader = "void mainImage(out vec4 c, vec2 p) { c = vec4(1); }";

void check_refused(const TempDir& folder, std::vector<std::string> arguments, std::string_view why) {
    const Outcome outcome = run_weft(std::move(arguments), {folder.path()});
    INFO(outcome.err);
    CHECK(outcome.status == 1);
    CHECK(outcome.err.find(why) != std::string::npos);
}

}  // namespace

TEST_CASE("new and import replace nothing by way of a folder that does not exist yet") {
    const TempDir folder;
    folder.write("toy.frag", lone_shader);
    folder.write("toy.json", "precious");
    check_refused(folder, {"new", "missing/../toy"}, "exists already");
    check_refused(folder, {"import", "toy.frag", "-o", "missing/.."}, "exists already");
    check_refused(folder, {"new", "weft.schema"}, "written twice");
    CHECK(FileReader().bytes(folder / "toy.frag") == lone_shader);
    CHECK(FileReader().bytes(folder / "toy.json") == "precious");
    CHECK(std::distance(fs::directory_iterator(folder.path()), {}) == 2);
}

TEST_CASE("new and import write through no link") {
    const TempDir folder;
    fs::create_symlink(folder.write("notes", "precious"), folder / "weft.schema.json");
    CHECK(run_weft({"new", "ripples"}, {folder.path()}).status == 0);
    CHECK(FileReader().bytes(folder / "notes") == "precious");

    folder.write("toy.glsl", lone_shader);
    fs::create_symlink("elsewhere", folder / "toy.json");
    check_refused(folder, {"new", "toy"}, "exists already");
    check_refused(folder, {"import", "toy.glsl", "-o", "."}, "exists already");
    CHECK(!exists(folder / "elsewhere"));
}

TEST_CASE("no subcommand prints a control character of the user's") {
    const std::string name = "a\x1b[2J\a\x7f\xC2\x9B\u202E\u202C\r\nforged";
    const auto with_name = [&](const std::string& ending) { return nlohmann::json(name + ending).dump(); };
    const GraphFolder folder(R"("size": [4, 4], "attachments": {"spare": {}}, "passes": [{"name": )" + with_name("") +
                             R"(, "fragment": "ramp.frag"}, {"name": )" + with_name("2") +
                             R"(, "fragment": "ramp.frag", "color": "spare"}])");
    folder.write(name + ".glsl", lone_shader);
    folder.write("bad.frag", "void main() { wrong; } // \x1b[2J\x9B\xC2\x9B forged");
    const std::vector<std::vector<std::string>> commands{{"plan", "graph.json"},
                                                         {"plan", "graph.json", "--dot"},
                                                         {"plan", "graph.json", "--json"},
                                                         {"bench", "graph.json", "--frames", "1"},
                                                         {"bench", "graph.json", "--frames", "1", "--json"},
                                                         {"check", "bad.frag", name},
                                                         {"check", name, "--json"},
                                                         {"render", "graph.json", "-o", name},
                                                         {"render", "graph.json", "-o", "a.png", "--type", name},
                                                         {"import", name + ".glsl", "-o", "imported"},
                                                         {"new", name},
                                                         {name}};
    for (const std::vector<std::string>& command : commands) {
        const Outcome outcome = run_weft(command, {folder.path()});
        const std::string text = outcome.out + outcome.err;
        INFO(command[0], ": ", text);
        CHECK(text.find("forged") != std::string::npos);
        CHECK(text.find_first_of("\x1b\a\x7f\x9B\r") == std::string::npos);
        CHECK(text.find("\xE2\x80\xAE") == std::string::npos);
        CHECK(text.find("\nforged") == std::string::npos);
    }
    const auto plan = nlohmann::json::parse(run_weft(commands[2], {folder.path()}).out);
    CHECK(plan["steps"][0]["passes"][0] == name);
}

}  // namespace weft::test
