#include "check/example.h"

#include <algorithm>
#include <fstream>
#include <sstream>

#include <doctest/doctest.h>

namespace weft::test {
namespace {

constexpr std::string_view common_shaders = R"(
// red.frag
out vec4 color;
void main() { color = vec4(1, 0, 0, 1); }
// tint.frag
uniform vec3 tint;
out vec4 color;
void main() { color = vec4(tint, 1); }
// lit.frag
in vec3 v_normal;
out vec4 color;
void main() { color = vec4(v_normal, 1); }
)";

std::map<std::string, std::string> split_files(std::string_view example) {
    std::map<std::string, std::string> files;
    std::string name = "graph.json";
    for (const std::string& line : lines_of(example)) {
        const bool names_file = line.starts_with("// ") && line.rfind(' ') == 2 && line.find('.') != std::string::npos;
        if (names_file) {
            name = line.substr(3);
        } else {
            files[name] += line + '\n';
        }
    }
    for (auto& [file, text] : files) {
        if (!file.ends_with(".json")) continue;
        text.insert(0, text.find("\"version\"") == std::string::npos ? R"({ "version": 1, )" : "{ ");
        text += "}\n";
    }
    return files;
}

}  // namespace

std::vector<std::string> lines_of(std::string_view text) {
    std::vector<std::string> lines;
    std::istringstream stream{std::string(text)};
    for (std::string line; std::getline(stream, line);) lines.push_back(line);
    return lines;
}

std::string read_text(const std::filesystem::path& file) {
    std::ostringstream text;
    text << std::ifstream(file).rdbuf();
    return text.str();
}

std::vector<Diagnostic> check_file(const std::filesystem::path& graph) { return Pipeline::load(graph).diagnostics; }

std::filesystem::path write_example(const TempDir& folder, std::string_view example) {
    for (const auto& [name, text] : split_files(example)) folder.write(name, text);
    return folder / "graph.json";
}

void expect(std::string_view example) {
    const TempDir folder;
    const std::string whole = std::string(example) + std::string(common_shaders);
    std::vector<Diagnostic> found = check_file(write_example(folder, whole));
    const std::string all = printed(found);
    INFO(all);
    for (const auto& [name, text] : split_files(whole)) {
        int number = 0;
        for (const std::string& line : lines_of(text)) {
            ++number;
            const std::size_t mark = line.find("//! ");
            if (mark == std::string::npos) continue;
            const std::size_t code_end = std::min(line.find(' ', mark + 4), line.size());
            const std::string code = line.substr(mark + 4, code_end - mark - 4);
            const std::string words = line.substr(std::min(code_end + 1, line.size()));
            const std::string file = (folder / name).string();
            const auto match = std::ranges::find_if(found, [&](const Diagnostic& one) {
                return one.file == file && one.line == number && one.code == code &&
                       (one.message + ' ' + one.hint).find(words) != std::string::npos;
            });
            const bool reported = match != found.end();
            CHECK_MESSAGE(reported, "not reported: ", line);
            if (reported) found.erase(match);
        }
    }
    CHECK_MESSAGE(found.empty(), "not expected: ", printed(found));
}

}  // namespace weft::test
