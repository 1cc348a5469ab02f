#include "base/source.h"

#include <doctest/doctest.h>

#include "base/codes.h"
#include "base/files.h"
#include "support/temp_dir.h"

namespace weft {

TEST_CASE("lines end with LF, CRLF or CR, and a byte-order mark is no part of the text") {
    const SourceFile file("f", "\xEF\xBB\xBFone\r\ntwo\rthree\nfour");
    CHECK(file.line_text(1) == "one");
    CHECK(file.line_text(2) == "two");
    CHECK(file.line_text(4) == "four");
    CHECK(file.line_of(file.text().find("three")) == 3);
}

TEST_CASE("mapped text keeps its origins when it is cut and joined") {
    const auto file = std::make_shared<const SourceFile>("f", "0123456789");
    MappedText first;
    first.append_generated("head", {file, 9});
    first.append(MappedText(file), 2, 5);
    MappedText second;
    second.append(first, 3);
    CHECK(second.text() == "d23456");
    CHECK(second.origin(0).offset == 9);
    CHECK(second.origin(1).offset == 2);
    CHECK(second.origin(5).offset == 6);
}

TEST_CASE("a message has its place, its line with a caret under the character, and its hint") {
    const auto file = std::make_shared<const SourceFile>("a.json", "{\n\t\"é\": x\n}");
    const Diagnostic diagnostic = make_diagnostic(code::limit, {file, file->text().find('x')}, "too much", "use less");
    CHECK(to_text(diagnostic) ==
          "a.json:2:7: error: too much [limit]\n"
          "    2 |  \"é\": x\n"
          "      |       ^\n"
          "  hint: use less\n");
}

TEST_CASE("only the part of a long line around the caret is quoted") {
    const auto file = std::make_shared<const SourceFile>("f", std::string(5000, 'a') + "X" + std::string(5000, 'b'));
    const Diagnostic diagnostic = make_diagnostic(code::limit, {file, 5000}, "");
    CHECK(diagnostic.column == 5001);
    CHECK(diagnostic.source_line.size() <= 200);
    CHECK(diagnostic.source_line.at(diagnostic.caret - 1) == 'X');
}

TEST_CASE("a problem is listed once, and one with no place takes the fallback") {
    const auto file = std::make_shared<const SourceFile>("f", "a\nb");
    Diagnostics diagnostics;
    diagnostics.report(code::limit, {file, 2}, "same");
    diagnostics.add(make_diagnostic(code::limit, {}, "same"), {file, 2});
    CHECK(diagnostics.list().size() == 1);
    CHECK(diagnostics.error_count() == 2);
}

TEST_CASE("paths take either slash, and std/ is the library") {
    CHECK(resolve_path("..\\shaders\\a.frag", "project/graphs") == "project/shaders/a.frag");
    CHECK(resolve_path("std/blur", "anywhere") == library_path("blur.json"));
    CHECK(resolve_path("./std/a.frag", "here") == "here/std/a.frag");
}

TEST_CASE("a path through a link keeps its meaning") {
    const test::TempDir folder;
    folder.write("real/a.frag", "right");
    folder.write("real/graphs/g.json", "");
    folder.write("a.frag", "wrong");
    std::filesystem::create_directory_symlink(folder / "real/graphs", folder / "link");
    CHECK(FileReader().bytes(resolve_path("../a.frag", folder / "link")) == "right");
}

TEST_CASE("a reader notices a file that changes, and one that appears") {
    const test::TempDir folder;
    FileReader files;
    files.text(folder.write("a", "1"));
    CHECK_THROWS_AS(files.text(folder / "b"), Failure);
    REQUIRE(files.stamps().size() == 2);
    CHECK(files.stamps()[0].is_current());
    CHECK(files.stamps()[1].is_current());
    folder.write("a", "22");
    folder.write("b", "");
    CHECK_FALSE(files.stamps()[0].is_current());
    CHECK_FALSE(files.stamps()[1].is_current());
}

}  // namespace weft
