#include "assets/table/table.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/core.h>

#include "assets/codes.h"
#include "assets/table/csv_reader.h"
#include "assets/table/table_layout.h"
#include "assets/text/numbers.h"
#include "base/limits.h"
#include "base/spelling.h"

namespace weft {
namespace {

/// A name spelled exactly wins over one that differs in case.
std::size_t find_column(const TableLayout& layout, const ColumnName& name, const std::filesystem::path& path) {
    const bool exact = std::ranges::count(layout.header, name.text) > 0;
    std::vector<std::size_t> matches;
    for (std::size_t i = 0; i < layout.header.size(); ++i) {
        const std::string& title = layout.header[i];
        if (exact ? title == name.text : column_key(title) == column_key(name.text)) matches.push_back(i);
    }
    if (matches.empty()) {
        throw Failure(code::missing_column, name.at, fmt::format("'{}' has no column '{}'", path.string(), name.text),
                      suggestion(name.text, layout.header));
    }
    if (matches.size() > 1) {
        throw Failure(code::bad_table, name.at,
                      fmt::format("columns {} and {} of '{}' are both named '{}'", matches[0] + 1, matches[1] + 1,
                                  path.string(), name.text),
                      "rename one of them");
    }
    return matches[0];
}

bool ends_with_its_sum(const std::vector<double>& column) {
    constexpr double shown_precision = 1e-3;
    const double sum = std::accumulate(column.begin(), column.end() - 1, 0.0);
    return sum != 0 && std::abs(sum - column.back()) <= shown_precision * std::abs(sum);
}

class TableReader {
public:
    TableReader(TableLayout layout, std::vector<std::size_t> columns)
        : layout_(std::move(layout)), columns_(std::move(columns)), rows_(layout_.first_row, layout_.separator) {}

    Table read() {
        Table table{0, std::vector<std::vector<double>>(columns_.size())};
        const SourceFile& file = *layout_.first_row.file;
        for (std::vector<double>& column : table.columns) column.reserve(file.line_of(file.text().size()));
        for (; rows_.next_row(); ++table.rows) {
            check_row();
            for (std::size_t i = 0; i < columns_.size(); ++i) table.columns[i].push_back(number(columns_[i]));
        }
        if (ends_with_totals(table)) {
            --table.rows;
            for (std::vector<double>& column : table.columns) column.pop_back();
        }
        return table;
    }

private:
    /// A last row that is labelled as a total, and is one, is not data.
    bool ends_with_totals(const Table& table) const {
        if (table.rows < 2) return false;
        CsvReader last(rows_.locate(0), layout_.separator);
        last.next_row();
        const std::string label = column_key(last.cell(0));
        if (label != "total" && label != "totals" && label != "grand total" && label != "sum") return false;
        return table.columns.empty() || std::ranges::any_of(table.columns, ends_with_its_sum);
    }

    void check_row() const {
        if (rows_.quote_is_open()) {
            throw Failure(code::bad_table, rows_.locate(rows_.cell_count()), "this quote is never closed");
        }
        if (rows_.width() <= layout_.header.size()) return;
        const Location at = rows_.locate(layout_.header.size());
        throw Failure(
            code::bad_table, at,
            fmt::format("row {} has {} cells, but the header has {}", at.line(), rows_.width(), layout_.header.size()),
            "put quotes around a cell that holds the separator");
    }

    double number(std::size_t column) {
        const std::string_view text = rows_.cell(column);
        // Where commas separate the cells, a point is a decimal point.
        if (const auto mark = layout_.separator == ',' ? '.' : decimal_mark_) {
            if (const auto value = plain_number(text, *mark)) return *value;
        } else if (text.find_first_of(".,") == std::string_view::npos) {
            if (const auto value = plain_number(text)) return *value;
        }
        return formatted_number(column);
    }

    double formatted_number(std::size_t column) {
        const std::string_view text = rows_.cell(column);
        const auto with_point = spreadsheet_number(text, '.');
        const auto with_comma = spreadsheet_number(text, ',');
        if (!with_point && !with_comma) return truth_value(column);
        if (with_point == with_comma) return with_point.value_or(0);
        if (!decimal_mark_) decimal_mark_ = find_decimal_mark(column);
        return with_point && (decimal_mark_ == '.' || !with_comma) ? *with_point : with_comma.value_or(0);
    }

    double truth_value(std::size_t column) const {
        const std::string word = ascii_lower(trimmed(rows_.cell(column)));
        if (word == "true" || word == "false") return word == "true" ? 1 : 0;
        fail(column, word.empty() ? "is empty, where a number is needed" : "is not a number");
    }

    /// "1,234" and "1.234" each read two ways. Any cell that reads only one way settles it, and else custom may.
    char find_decimal_mark(std::size_t column) const {
        for (CsvReader rows(layout_.first_row, layout_.separator); rows.next_row();) {
            for (const std::size_t other : columns_) {
                const bool with_point = spreadsheet_number(rows.cell(other), '.').has_value();
                if (with_point != spreadsheet_number(rows.cell(other), ',').has_value()) return with_point ? '.' : ',';
            }
        }
        const char customary = layout_.separator == ';' ? ',' : '.';
        if (rows_.cell(column).find(customary) != std::string_view::npos) return customary;
        fail(column, "could have decimals or thousands",
             "save it with no thousands separator, or with a fourth decimal");
    }

    [[noreturn]] void fail(std::size_t column, std::string_view problem, std::string hint = {}) const {
        const Location at = rows_.locate(column);
        const std::string_view text = trimmed(rows_.cell(column));
        const std::string cell = text.empty() ? "the cell" : fmt::format("'{:.40}'", text);
        throw Failure(code::bad_cell, at,
                      fmt::format("{} in row {}, column '{}' {}", cell, at.line(), layout_.header[column], problem),
                      std::move(hint));
    }

    TableLayout layout_;
    std::vector<std::size_t> columns_;
    CsvReader rows_;
    std::optional<char> decimal_mark_;  ///< This is unknown until a cell needs it.
};

}  // namespace

Table read_table(const std::filesystem::path& path, std::span<const ColumnName> wanted, FileReader& files) {
    TableLayout layout = find_layout(files.text(path, limits::data_bytes), wanted);
    if (layout.header.empty()) {
        throw Failure(code::bad_table, {}, fmt::format("'{}' has no header row", path.string()),
                      "a table starts with a row that names its columns");
    }
    std::vector<std::size_t> columns;
    for (const ColumnName& name : wanted) columns.push_back(find_column(layout, name, path));
    return TableReader(std::move(layout), std::move(columns)).read();
}

}  // namespace weft
