#pragma once

#include <deque>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/source.h"

namespace weft {

/// Steps through the rows of a CSV file, past those with nothing in them.
class CsvReader {
public:
    CsvReader(Location start, char separator)
        : file_(std::move(start.file)), text_(file_->text()), separator_(separator), at_(start.offset) {}

    /// Moves to the next row, and returns false at the end of the file.
    bool next_row();
    /// Returns whether the file ended inside quotes, so that the last row swallowed all that followed it.
    bool quote_is_open() const { return quote_is_open_; }

    std::size_t cell_count() const { return cells_.size(); }
    /// Returns the number of cells up to the last that holds something.
    std::size_t width() const { return width_; }
    /// Returns a cell without its quotes or the spaces around them. Cells past the row's end are empty.
    std::string_view cell(std::size_t column) const { return column < cells_.size() ? cells_[column] : ""; }
    /// Returns where a cell of the latest row starts. It parses the row again, so it is for messages.
    Location locate(std::size_t column) const;
    /// Returns where the next row will be looked for.
    Location position() const { return {file_, at_}; }

private:
    /// Reads a cell and the character that ends it. Returns whether the row has another.
    bool read_cell();
    /// Finds the first quote that is not doubled and is followed by the cell's end, or npos.
    std::size_t find_closing_quote(std::size_t opening) const;
    /// Turns each doubled quote into one.
    std::string_view unescape(std::string_view quoted);
    std::size_t past_blanks(std::size_t at) const;
    bool is_blank(char c) const { return (c == ' ' || c == '\t') && c != separator_; }
    bool ends_cell(std::size_t at) const;

    std::shared_ptr<const SourceFile> file_;
    std::string_view text_;
    char separator_;
    std::size_t row_start_ = 0;
    std::size_t at_ = 0;
    std::vector<std::string_view> cells_;
    std::deque<std::string> unescaped_;  ///< This is the text of the row's cells that hold quotes.
    std::size_t width_ = 0;
    bool quote_is_open_ = false;
};

}  // namespace weft
