#include "assets/table/table_layout.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "assets/table/csv_reader.h"
#include "assets/text/numbers.h"
#include "base/spelling.h"

namespace weft {
namespace {

struct Row {
    std::vector<std::string> cells;
    std::size_t width = 0;
    Location end;
};

std::vector<Row> first_rows(const Location& start, char separator) {
    constexpr std::size_t sample_rows = 200;
    std::vector<Row> rows;
    for (CsvReader reader(start, separator); rows.size() < sample_rows && reader.next_row();) {
        Row& row = rows.emplace_back(Row{{}, reader.width(), reader.position()});
        for (std::size_t i = 0; i < reader.cell_count(); ++i) row.cells.emplace_back(trimmed(reader.cell(i)));
    }
    return rows;
}

std::size_t usual_width(std::span<const Row> rows) {
    std::map<std::size_t, int, std::greater<>> counts;
    for (const Row& row : rows) ++counts[row.width];
    return std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })->first;
}

std::size_t count_names(const Row& row, std::span<const std::string> keys) {
    std::vector<std::string> names(row.cells.size());
    std::ranges::transform(row.cells, names.begin(), column_key);
    return std::ranges::count_if(keys, [&](const std::string& key) { return std::ranges::count(names, key) > 0; });
}

/// This scores how well a separator explains a file. The first members matter most.
struct Fit {
    std::size_t names_found = 0;
    bool header_has_text = false;
    bool header_is_split = false;
    std::size_t rows_like_header = 0;

    auto rank() const { return std::tuple(names_found, header_has_text, header_is_split, rows_like_header); }
};

/// The header is the first row with most of the wanted names. A title is narrower than the table below it.
std::pair<Fit, TableLayout> try_separator(const Location& start, char separator, std::span<const std::string> keys) {
    const std::vector<Row> rows = first_rows(start, separator);
    if (rows.empty()) return {};
    const std::size_t width = usual_width(rows);
    const auto header = std::ranges::max_element(
        rows, {}, [&](const Row& row) { return std::pair(count_names(row, keys), row.width >= width); });
    const auto is_text = [](const std::string& cell) { return !cell.empty() && !plain_number(cell); };
    const auto is_like_header = [&](const Row& row) { return row.cells.size() == header->cells.size(); };
    const Fit fit{count_names(*header, keys), std::ranges::any_of(header->cells, is_text), header->cells.size() > 1,
                  static_cast<std::size_t>(std::count_if(header, rows.end(), is_like_header))};
    return {fit, {separator, header->cells, header->end}};
}

TableLayout best_layout(const std::shared_ptr<const SourceFile>& file, std::span<const ColumnName> wanted) {
    std::vector<std::string> keys;
    for (const ColumnName& name : wanted) keys.push_back(column_key(name.text));

    // Excel takes a first line such as "sep=;" to name the separator.
    const std::string_view first_line = file->line_text(1);
    if (first_line.size() == 5 && first_line.starts_with("sep=")) {
        return try_separator({file, first_line.size()}, first_line.back(), keys).second;
    }
    auto best = try_separator({file, 0}, ',', keys);
    for (const char separator : {'\t', ';', '|'}) {
        if (auto other = try_separator({file, 0}, separator, keys); other.first.rank() > best.first.rank())
            best = std::move(other);
    }
    return std::move(best.second);
}

}  // namespace

TableLayout find_layout(const std::shared_ptr<const SourceFile>& file, std::span<const ColumnName> wanted) {
    // Under a wrong separator a quote may never close, and one row would then be the whole file.
    constexpr std::size_t sample_bytes = 1 << 20;
    const auto sample = std::make_shared<SourceFile>(file->path(), file->text().substr(0, sample_bytes));
    TableLayout layout = best_layout(sample, wanted);
    layout.first_row.file = file;
    return layout;
}

std::string column_key(std::string_view name) {
    std::string key = ascii_lower(trimmed(name));
    std::ranges::replace_if(
        key, [](char c) { return c == '_' || c == '-' || c == '\n'; }, ' ');
    return key;
}

}  // namespace weft
