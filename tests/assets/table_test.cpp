#include "assets/table/table.h"

#include <random>

#include "assets/table/csv_reader.h"
#include "fixtures.h"
#include "support/temp_dir.h"

namespace weft::test {
namespace {

Table table_of(std::string_view text, const std::vector<ColumnName>& wanted = {{"x"}, {"y"}}) {
    const TempDir dir;
    FileReader files;
    return read_table(dir.write("table.csv", text), wanted, files);
}

std::vector<double> column_x(std::string_view text) { return table_of(text, {{"x"}}).columns.at(0); }

}  // namespace

TEST_CASE("a table reads the same however a spreadsheet saved it") {
    for (const std::string text : {
             "name,x,y\na,1.5,-2\nb,1250,0.25",
             "\xEF\xBB\xBFY,X\r\n-2,1.5\r\n0.25,1250\r\n\r\n",
             "x;y\r1,5;-2\r1.250;0,25\r",
             "x;y\n1.5;-2\n1250;0.25\n",
             "x\tname\ty\n1,5\t\t-2\n1 250\tb, c\t25%\n",
             "sep=|\nx|y\n1.5|(2)\n1.25E+03|.25\n",
             "Survey, 2024\n\nname,x,y\n,,\na,1.5,-2\n  \nb,1250,0.25,\n",
             "X;;\n;;\n; x ;y\n0;1,5;\u22122\n1;1250;0,25\n",
             "\"name\",\"x\",\"y\"\n\"a \"\"b\"\",\nc\",\"1.5\", -2\n5\" nail,\"1,250\",+0.25\n",
             "n,x,y\r\n \"a,b\" ,1.5,-2\r\n\"\",,\r\n\"a\"\",b\",1250,\"0.25\"",
             "x,y\n\"1,5\",-2\n1250,\"0,25\"\n",
             "name,x,y\na,1.5,-2\nb,1250,0.25\nTotal,1251.5,-1.75\n",
         }) {
        CAPTURE(text);
        CHECK(table_of(text).columns == std::vector<std::vector<double>>{{1.5, 1250}, {-2, 0.25}});
        CHECK(table_of(text, {}).rows == 2);
    }
}

TEST_CASE("any cell survives being quoted, and is found at its place") {
    std::mt19937 random(4180);
    constexpr std::string_view characters = "a\"\",; \t\r\n";
    for (int round = 0; round < 500; ++round) {
        const char separator = ",;\t"[round % 3];
        std::string text = "first";
        std::vector<std::pair<std::string, std::size_t>> cells(1 + random() % 4);
        for (auto& [cell, offset] : cells) {
            offset = (text += separator).size();
            text += std::string(random() % 2, ' ') + '"';
            for (auto length = random() % 6; length > 0; --length) {
                cell += characters[random() % characters.size()];
                text.append(cell.back() == '"' ? 2 : 1, cell.back());
            }
            text += '"' + std::string(random() % 2, ' ');
        }
        CAPTURE(text);
        CsvReader reader({std::make_shared<SourceFile>("a.csv", text + (round % 2 == 0 ? "\r\n" : ""))}, separator);
        REQUIRE(reader.next_row());
        CHECK(reader.cell_count() == cells.size() + 1);
        for (std::size_t i = 0; i < cells.size(); ++i) {
            CHECK(reader.cell(i + 1) == cells[i].first);
            CHECK(reader.locate(i + 1).offset == cells[i].second);
        }
        CHECK(!reader.next_row());
    }
}

TEST_CASE("a number that reads two ways follows the rest of its table") {
    CHECK(column_x("x;n\n1.234;a\n0,5;b") == std::vector{1234.0, 0.5});
    CHECK(column_x("x;n\n1.234;a\n0.5;b") == std::vector{1.234, 0.5});
    CHECK(column_x("x;n\n1,234;a") == std::vector{1.234});
    CHECK(column_x("x\n1,5\n2") == std::vector{1.5, 2.0});
    CHECK(column_x("x\n1.234") == std::vector{1.234});
    CHECK(mentions(failure_of([] { column_x("x\tn\n1,234\ta"); }), "decimals or thousands"));
}

TEST_CASE("truth values are numbers, and a row that is only called a total is data") {
    CHECK(column_x("n,x\na,TRUE\nb,false\nTotal,7") == std::vector{1.0, 0.0, 7.0});
}

TEST_CASE("a bad cell is named by row and column, at its place") {
    for (const std::string cell : {"abc", "", "nan", "1e999", "1.2.3", "--1", "0x10"}) {
        const Diagnostic problem = failure_of([&] { table_of("Title\nn,x,Y\n\n\"a,b\",1," + cell + "\nc,2,3\n"); });
        CHECK(problem.code == "bad-cell");
        CHECK(mentions(problem, "row 4, column 'Y'"));
        CHECK(problem.line == 4);
        CHECK(problem.column == 9);
    }
}

TEST_CASE("a row that does not fit the header is an error") {
    CHECK(mentions(failure_of([] { table_of("x,y\n1,2\n1,5,2\n"); }), "row 3 has 3 cells"));
    CHECK(failure_of([] { table_of("x,y\n1,2\n1\n"); }).line == 3);
    const Diagnostic open = failure_of([] { table_of("x,y,n\n1,2,\"a\n3,4,b\n"); });
    CHECK(mentions(open, "never closed"));
    CHECK(open.line == 2);
    CHECK(open.column == 5);
    CHECK(failure_of([] { table_of("\n"); }).code == "bad-table");
}

TEST_CASE("a missing column is blamed on the graph, with a suggestion") {
    const auto graph = std::make_shared<SourceFile>("graph.json", "\nhieght");
    const Diagnostic problem = failure_of([&] {
        table_of("Title\nwidth;height\n1,5;2,5\n", {{"hieght", {graph, 1}}});
    });
    CHECK(problem.code == "missing-column");
    CHECK(problem.file == "graph.json");
    CHECK(problem.hint == "did you mean 'height'?");
    CHECK(column_x("X,x\n1,2") == std::vector{2.0});
    CHECK(mentions(failure_of([] { column_x("x,x\n1,2"); }), "both named"));
}

}  // namespace weft::test
