#pragma once

#include <deque>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/source.h"

struct csv_parser;

namespace weft {

/// Steps through the rows of a CSV file, past those with nothing in them.
class CsvReader {
public:
    /// The file holds no NUL, as FileReader::text ensures.
    CsvReader(Location start, char separator);

    /// False at the end of the file.
    bool next_row();
    /// Whether the file ended inside quotes, so that the last row swallowed all that followed it.
    bool quote_is_open() const { return quote_is_open_; }

    std::size_t cell_count() const { return cells_.size(); }
    /// The number of cells up to the last that holds something.
    std::size_t width() const { return width_; }
    /// Without its quotes or the spaces around them. Empty past the row's end.
    std::string_view cell(std::size_t column) const { return column < cells_.size() ? cells_[column] : ""; }
    /// Where a cell of the latest row starts. It parses the row again, so it is for messages.
    Location locate(std::size_t column) const;
    /// Where the next row will be looked for.
    Location position() const { return {file_, at_}; }

private:
    struct FreeParser {
        void operator()(csv_parser* parser) const;
    };

    bool read_record();
    bool split(std::string_view line);
    void parse_record();
    void parse(std::size_t bytes);
    static void on_cell(void* text, std::size_t size, void* reader);
    static void on_row_end(int terminator, void* reader);

    std::shared_ptr<const SourceFile> file_;
    std::unique_ptr<csv_parser, FreeParser> parser_;
    char separator_;
    std::size_t row_start_ = 0;
    std::size_t at_ = 0;
    std::vector<std::string_view> cells_;
    std::deque<std::string> unquoted_;  ///< What the cells of a row from libcsv refer to.
    std::size_t width_ = 0;
    bool row_ended_ = false;
    bool quote_is_open_ = false;
};

}  // namespace weft
