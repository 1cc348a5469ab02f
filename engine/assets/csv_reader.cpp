#include "assets/csv_reader.h"

#include <algorithm>
#include <cstring>
#include <new>

#include <csv.h>

namespace weft {

void CsvReader::FreeParser::operator()(csv_parser* parser) const {
    csv_free(parser);
    delete parser;
}

CsvReader::CsvReader(Location start, char separator)
    : file_(std::move(start.file)), parser_(new csv_parser), at_(start.offset) {
    csv_init(parser_.get(), CSV_REPALL_NL);
    csv_set_delim(parser_.get(), separator);
    constexpr std::size_t cell_buffer_step = 1 << 16;  // It grows by steps, and an open quote makes one cell of a file.
    csv_set_blk_size(parser_.get(), cell_buffer_step);
}

bool CsvReader::next_row() {
    for (std::size_t start = at_; read_record(); start = at_) {
        if (width_ == 0) continue;
        row_start_ = start;
        return true;
    }
    return false;
}

Location CsvReader::locate(std::size_t column) const {
    CsvReader again({file_, row_start_}, static_cast<char>(csv_get_delim(parser_.get())));
    while (again.cell_count() < column && !again.row_ended_ && again.at_ < at_) again.parse(1);
    return {file_, again.row_ended_ ? again.at_ - 1 : again.at_};
}

/// libcsv tells no places, so it is given a line at a time.
bool CsvReader::read_record() {
    const std::string_view text = file_->text();
    if (at_ >= text.size()) return false;
    cell_ends_.clear();
    width_ = 0;
    row_ended_ = false;
    while (!row_ended_ && at_ < text.size()) {
        const char* line = &text[at_];
        const std::size_t length = std::strcspn(line, "\r\n");
        const std::size_t ending = line[length] == '\r' && line[length + 1] == '\n' ? 2 : 1;
        parse(std::min(length + ending, text.size() - at_));
    }
    if (!row_ended_) {
        csv_set_opts(parser_.get(), CSV_STRICT | CSV_STRICT_FINI);
        quote_is_open_ = csv_fini(parser_.get(), on_cell, on_row_end, this) != 0;
        if (quote_is_open_) width_ = cell_count() + 1;
    }
    return true;
}

void CsvReader::parse(std::size_t bytes) {
    if (csv_parse(parser_.get(), &file_->text()[at_], bytes, on_cell, on_row_end, this) != bytes)
        throw std::bad_alloc();
    at_ += bytes;
}

void CsvReader::on_cell(void* text, std::size_t size, void* reader) {
    auto& self = *static_cast<CsvReader*>(reader);
    const std::size_t start = self.cell_ends_.empty() ? 0 : self.cell_ends_.back();
    if (start + size > self.cells_.size()) self.cells_.resize(2 * (start + size));
    std::copy_n(static_cast<const char*>(text), size, self.cells_.data() + start);
    self.cell_ends_.push_back(start + size);
    if (size > 0) self.width_ = self.cell_ends_.size();
}

void CsvReader::on_row_end(int /*terminator*/, void* reader) { static_cast<CsvReader*>(reader)->row_ended_ = true; }

}  // namespace weft
