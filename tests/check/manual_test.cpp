#include <algorithm>
#include <set>

#include <doctest/doctest.h>

#include "check/example.h"
#include "support/project.h"

namespace weft::test {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view how_to_add = R"(
In docs/diagnostics.md, give each code a heading such as "### `my-code`", a sentence on its cause and fix, and either
- a ```diff block, in which the lines marked '-' give that code and no other, and those marked '+' give nothing; or
- "*No graph causes this.*" to start the sentence, and a test under tests/ that has the code's name as "my-code" or [my-code].)";

struct Section {
    std::string wrong;
    std::string fixed;
    bool has_no_graph = false;
    bool is_our_fault = false;  ///< No input is known to give it.
};

struct Manual {
    std::string shared_files;
    std::map<std::string, Section> sections;
};

Manual read_manual() {
    Manual manual;
    Section* section = nullptr;
    std::string block;
    for (const std::string& line : lines_of(read_text(source_dir() / "docs/diagnostics.md"))) {
        if (line.starts_with("```")) {
            block = line.substr(3);
        } else if (block == "glsl") {
            manual.shared_files += line + '\n';
        } else if (block == "diff" && section && !line.empty()) {
            if (line[0] != '+') section->wrong += line.substr(1) + '\n';
            if (line[0] != '-') section->fixed += line.substr(1) + '\n';
        } else if (line.starts_with("### `")) {
            section = &manual.sections[line.substr(5, line.size() - 6)];
        } else if (section && line.starts_with("*No graph causes this.*")) {
            section->has_no_graph = true;
        } else if (section && line.starts_with("*This is a fault in Weft.*")) {
            section->is_our_fault = true;
        }
    }
    return manual;
}

std::set<std::string> declared_codes() {
    std::set<std::string> codes;
    for (const auto& folder : fs::directory_iterator(source_dir() / "engine")) {
        for (const std::string& line : lines_of(read_text(folder.path() / "codes.h"))) {
            if (!line.starts_with("inline constexpr DiagnosticCode ")) continue;
            const std::size_t start = line.find('"') + 1;
            codes.insert(line.substr(start, line.find('"', start) - start));
        }
    }
    return codes;
}

std::string text_of_all_tests() {
    std::string text;
    for (const auto& file : fs::recursive_directory_iterator(source_dir() / "tests")) {
        if (file.path().extension() == ".cpp" || file.path().extension() == ".py") text += read_text(file.path());
    }
    return text;
}

std::vector<Diagnostic> check_example(const std::string& example) {
    const TempDir folder;
    return check_file(write_example(folder, example));
}

TEST_CASE("docs/diagnostics.md lists every code, and no other") {
    const Manual manual = read_manual();
    const std::set<std::string> codes = declared_codes();
    REQUIRE(codes.contains("unknown-key"));
    for (const std::string& code : codes) {
        CHECK_MESSAGE(manual.sections.contains(code), "the code '", code, "' is not listed.", how_to_add);
    }
    for (const auto& section : manual.sections) {
        CHECK_MESSAGE(codes.contains(section.first), "no codes.h has '", section.first, "': remove its section");
    }
}

TEST_CASE("each example of docs/diagnostics.md gives its code, and its fix gives nothing") {
    const Manual manual = read_manual();
    const std::string tests = text_of_all_tests();
    for (const auto& entry : manual.sections) {
        const std::string& code = entry.first;
        const Section& section = entry.second;
        if (section.is_our_fault) continue;
        if (section.has_no_graph) {
            const bool tested =
                tests.find('"' + code + '"') != std::string::npos || tests.find('[' + code + ']') != std::string::npos;
            CHECK_MESSAGE(tested, "no test has the code '", code, "'.", how_to_add);
            continue;
        }
        const std::vector<Diagnostic> wrong = check_example(section.wrong + manual.shared_files);
        const bool gives_code =
            !wrong.empty() && std::ranges::all_of(wrong, [&](const Diagnostic& one) { return one.code == code; });
        CHECK_MESSAGE(gives_code, "the example of '", code, "' gives:\n", printed(wrong), how_to_add);
        const std::vector<Diagnostic> fixed = check_example(section.fixed + manual.shared_files);
        CHECK_MESSAGE(fixed.empty(), "the fix of '", code, "' gives:\n", printed(fixed));
    }
}

}  // namespace
}  // namespace weft::test
